# Model-written. Expected: transition-transposed
# Sums over the state that is left.
import numpy as np


def action_values(P, R, v, gamma):
    return R + gamma * np.tensordot(v, P, axes=1).T
