# Model-written. Expected: single-sweep
# old is the same array as V, so the change always looks like 0.

import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        old, d = V, np.zeros(n_states)
        for ep in episodes:
            G = 0
            for s, _, r, _ in reversed(ep):
                G = r + gamma * G
                d[s] += alpha * (G - V[s])
        V += d
        if np.abs(V - old).max() <= tol:
            break
    return V
