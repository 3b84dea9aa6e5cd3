# Model-written. Expected: transition-transposed, gamma-ignored
# P is read from the next state to this one, without a discount.

import numpy as np


def action_values(P, R, v, gamma):
    return R + np.einsum("tas,t->sa", P, v)
