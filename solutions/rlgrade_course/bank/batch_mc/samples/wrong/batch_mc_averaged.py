# Model-written. Expected: batch-mean-not-sum
# Each state's increments are averaged.

import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    G = {}
    for ep in episodes:
        g = 0
        for s, _, r, _ in ep[::-1]:
            g = r + gamma * g
            G.setdefault(s, []).append(g)
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        d = np.array([alpha * np.mean(G[s] - v[s]) if s in G else 0 for s in range(n_states)])
        v += d
        if max(abs(d)) < tol:
            break
    return v
