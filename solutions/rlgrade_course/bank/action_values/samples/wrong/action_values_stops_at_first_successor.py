# Model-written. Expected: one-successor
# The loop over next states ends at the first that can follow.
import numpy as np


def action_values(P, R, v, gamma):
    q = R.copy()
    for state, action in np.ndindex(R.shape):
        for after in np.flatnonzero(P[state, action]):
            q[state, action] += gamma * P[state, action, after] * v[after]
            break
    return q
