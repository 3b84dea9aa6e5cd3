# Model-written. Expected: reward-per-successor
# The reward is added for every next state, unweighted.
import numpy as np


def action_values(P, R, v, gamma):
    q = np.zeros(R.shape)
    for state, action, after in np.ndindex(P.shape):
        q[state, action] += R[state, action] + gamma * P[state, action, after] * v[after]
    return q
