# Model-written. Expected: correct
import numpy as np


def n_step_td(episodes, v0, gamma, alpha, n):
    V = np.append(v0, 0).astype(np.float32)
    gamma, alpha = np.float32(gamma), np.float32(alpha)
    for ep in episodes:
        states = [x.state for x in ep] + [len(v0)]
        rewards = np.array([x.reward for x in ep], dtype=np.float32)
        for t in range(len(ep)):
            h = min(n, len(ep) - t)
            G = rewards[t : t + h] @ gamma ** np.arange(h, dtype=np.float32)
            V[states[t]] += alpha * (G + gamma**h * V[states[t + h]] - V[states[t]])
    return V
