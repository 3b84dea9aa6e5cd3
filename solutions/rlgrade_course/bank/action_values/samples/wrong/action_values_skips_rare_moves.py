# Model-written. Expected: unlisted
# Moves with a chance below 0.001 are left out.
import numpy as np


def action_values(P, R, v, gamma):
    return R + gamma * np.where(P > 1e-3, P, 0) @ v
