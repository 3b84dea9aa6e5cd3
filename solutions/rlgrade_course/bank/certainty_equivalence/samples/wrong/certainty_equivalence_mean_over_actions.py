# Model-written. Expected: actions-weighted-evenly
# All seen actions count equally.
import collections

import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    data = collections.defaultdict(dict)
    for s, a, r, j in sum(episodes, []):
        data[s].setdefault(a, []).append((r, j))
    A, b = np.eye(n_states), np.zeros(n_states)
    for s, by_action in data.items():
        for outcomes in by_action.values():
            w = 1 / len(by_action) / len(outcomes)
            for r, j in outcomes:
                b[s] += w * r
                if j is not None:
                    A[s, j] -= gamma * w
    return np.linalg.solve(A, b)
