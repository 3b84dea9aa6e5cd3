# Model-written. Expected: gamma-added
# A plus stands where the product with gamma should.
import numpy as np


def action_values(P, R, v, gamma):
    Q = np.empty(R.shape)
    for s in range(Q.shape[0]):
        for a in range(Q.shape[1]):
            Q[s, a] = R[s, a] + gamma + np.dot(P[s, a], v)
    return Q
