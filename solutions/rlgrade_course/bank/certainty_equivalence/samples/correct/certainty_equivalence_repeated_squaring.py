# Model-written. Expected: correct
import collections

import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    steps = sum(episodes, [])
    M, v = np.zeros((n_states, n_states)), np.zeros(n_states)
    n = collections.Counter(x.state for x in steps)
    for s, _, r, j in steps:
        v[s] += r / n[s]
        if j is not None:
            M[s, j] += gamma / n[s]
    for _ in range(30):
        v, M = v + M @ v, M @ M
    return v
