# Model-written. Expected: integer-array
# The table is built from int zeros.

import numpy as np


def action_values(P, R, v, gamma):
    Q = np.array([[0] * R.shape[1]] * R.shape[0])
    for s, a in np.ndindex(R.shape):
        Q[s, a] = R[s, a] + gamma * P[s, a] @ v
    return Q
