# Model-written. Expected: correct
from collections import defaultdict

import numpy as np


def action_values(P, R, v, gamma):
    Q = defaultdict(float)
    for s, a in zip(*np.nonzero(R)):
        Q[s, a] += R[s, a]
    for s, a, t in zip(*np.nonzero(P)):
        Q[s, a] += gamma * P[s, a, t] * v[t]
    return Q
