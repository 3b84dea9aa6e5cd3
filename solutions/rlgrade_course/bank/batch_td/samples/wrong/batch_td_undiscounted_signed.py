# Model-written. Expected: gamma-ignored, signed-change
# No discount, and the stopping test takes the largest signed change.
import numpy as np


def sweep(episodes, v, alpha):
    change = np.zeros_like(v)
    for episode in episodes:
        for s, _, r, nxt in episode:
            change[s] += alpha * (r + (0 if nxt is None else v[nxt]) - v[s])
    return change


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        change = sweep(episodes, v, alpha)
        v += change
        if change.max() < tol:
            break
    return v
