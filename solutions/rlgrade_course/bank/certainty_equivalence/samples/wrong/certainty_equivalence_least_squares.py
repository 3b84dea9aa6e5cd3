# Model-written. Expected: unlisted
# lstsq gives a value to a state that is reached but never left.
import itertools

import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    A, b = np.zeros((n_states, n_states)), np.zeros(n_states)
    for s, _, r, s2 in itertools.chain.from_iterable(episodes):
        A[s, s] += 1
        b[s] += r
        if s2 is not None:
            A[s, s2] -= gamma
    return np.linalg.lstsq(A, b, rcond=None)[0]
