# Model-written. Expected: old-value-not-subtracted
# Sums the TD targets rather than the TD errors.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    k = 0
    while k < max_sweeps:
        k += 1
        inc = np.zeros(n_states)
        for episode in episodes:
            for s, a, r, sp in episode:
                inc[s] += alpha * (r if sp is None else r + gamma * V[sp])
        V += inc
        if np.max(np.abs(inc)) < tol:
            break
    return V
