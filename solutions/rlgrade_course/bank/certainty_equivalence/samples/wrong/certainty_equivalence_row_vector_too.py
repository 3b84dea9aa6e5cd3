# Model-written. Expected: transition-transposed
# The inverse is multiplied from the wrong side.
import collections

import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    steps = sum(episodes, [])
    n = collections.Counter(x.state for x in steps)
    P, R = np.zeros((n_states, n_states)), np.zeros(n_states)
    for s, _, r, j in steps:
        R[s] += r / n[s]
        if j is not None:
            P[s, j] += 1 / n[s]
    return R @ np.linalg.inv(np.eye(n_states) - gamma * P)
