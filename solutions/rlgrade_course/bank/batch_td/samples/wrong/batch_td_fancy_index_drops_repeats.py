# Model-written. Expected: unlisted
# dv[s] += ... with repeated indices keeps only each state's last error.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    rows = [(s, r, n_states if nxt is None else nxt) for ep in episodes for s, _, r, nxt in ep]
    s, r, s2 = map(np.array, zip(*rows))
    v = np.zeros(n_states + 1)
    for _ in range(max_sweeps):
        dv = np.zeros(n_states + 1)
        dv[s] += alpha * (r + gamma * v[s2] - v[s])
        v += dv
        if np.abs(dv).max() < tol:
            break
    return v[:-1]
