# Model-written. Expected: correct

import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    s, _, r, j = zip(*sum(episodes, []))
    s, r, j = np.array(s), np.array(r), np.array([n_states if x is None else x for x in j])
    v = np.zeros(n_states + 1)
    while max_sweeps > 0:
        old = v.copy()
        np.add.at(v, s, alpha * (r + gamma * old[j] - old[s]))
        max_sweeps = 0 if abs(v - old).max() < tol else max_sweeps - 1
    return v
