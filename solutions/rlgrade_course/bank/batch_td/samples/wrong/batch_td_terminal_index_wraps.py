# Model-written. Expected: terminal-bootstrap
# Termination is coded as -1 and never masked, so the last state's value is read.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    rows = [(s, r, -1 if nxt is None else nxt) for ep in episodes for s, _, r, nxt in ep]
    s, r, s2 = map(np.array, zip(*rows))
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        dv = alpha * np.bincount(s, weights=r + gamma * v[s2] - v[s], minlength=n_states)
        v += dv
        if np.abs(dv).max() < tol:
            break
    return v
