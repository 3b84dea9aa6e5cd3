# Model-written. Expected: termination-renormalised
# np.average divides by the sum of the row.
import numpy as np


def action_values(P, R, v, gamma):
    Q = {}
    for s, a in np.ndindex(R.shape):
        future = np.average(v, weights=P[s, a]) if P[s, a].any() else 0.0
        Q[s, a] = R[s, a] + gamma * future
    return Q
