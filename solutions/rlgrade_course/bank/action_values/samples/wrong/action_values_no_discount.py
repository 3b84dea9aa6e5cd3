# Model-written. Expected: gamma-ignored
# Gamma is left out.
import numpy as np


def action_values(P, R, v, gamma):
    return R + np.einsum("sat,t->sa", P, v)
