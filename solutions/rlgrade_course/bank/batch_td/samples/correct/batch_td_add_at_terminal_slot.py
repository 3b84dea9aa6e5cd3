# Model-written. Expected: correct
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    steps = [x for ep in episodes for x in ep]
    s = np.array([x.state for x in steps], dtype=int)
    r = np.array([x.reward for x in steps])
    s2 = np.array([n_states if x.next_state is None else x.next_state for x in steps], dtype=int)
    v = np.zeros(n_states + 1)
    for _ in range(max_sweeps):
        dv = np.zeros_like(v)
        np.add.at(dv, s, alpha * (r + gamma * v[s2] - v[s]))
        v += dv
        if np.abs(dv).max() < tol:
            break
    return v
