# Model-written. Expected: tol-ignored
# tol is never used, so all max_sweeps sweeps run.
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    sums, visits = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        g = 0.0
        for s, _, r, _ in reversed(episode):
            g = r + gamma * g
            sums[s] += g
            visits[s] += 1
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        V += alpha * (sums - visits * V)
    return V
