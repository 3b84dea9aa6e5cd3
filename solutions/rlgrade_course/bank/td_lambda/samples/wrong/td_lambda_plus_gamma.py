# Model-written. Expected: gamma-added
# The target is r + gamma + V(s').
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    values = v0.copy()
    for episode in episodes:
        traces = np.zeros(len(values))
        for s, _, reward, s_prime in episode:
            if s_prime is None:
                target = reward
            else:
                target = reward + gamma + values[s_prime]
            traces *= gamma * lam
            traces[s] += 1
            values += alpha * (target - values[s]) * traces
    return values
