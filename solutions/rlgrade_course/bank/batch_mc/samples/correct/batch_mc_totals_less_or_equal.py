# Model-written. Expected: correct
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    total, n, v = np.zeros((3, n_states))
    for ep in episodes:
        g = 0
        for s, _, r, _ in ep[::-1]:
            g = r + gamma * g
            total[s] += g
            n[s] += 1
    for _ in range(max_sweeps):
        step = alpha * (total - n * v)
        v = v + step
        if np.linalg.norm(step, np.inf) <= tol:
            break
    return v
