# Model-written. Expected: integer-array
# The table is built from int zeros.
import numpy as np


def action_values(P, R, v, gamma):
    n_states, n_actions = R.shape
    q = np.array([[0] * n_actions] * n_states)
    for a in range(n_actions):
        q[:, a] = R[:, a] + gamma * P[:, a, :] @ v
    return q
