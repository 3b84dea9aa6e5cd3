# Model-written. Expected: batch-online-updates
# V is changed at each visit rather than at the end of the sweep.
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        before = V.copy()
        for episode in episodes:
            G = 0.0
            for s, _, r, _ in reversed(episode):
                G = r + gamma * G
                V[s] += alpha * (G - V[s])
        if np.abs(V - before).max() < tol:
            break
    return V
