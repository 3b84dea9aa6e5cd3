# Model-written. Expected: correct
import numpy as np


def action_values(P, R, v, gamma):
    future = np.tensordot(P.astype(np.float32), v.astype(np.float32), axes=(2, 0))
    return R.astype(np.float32) + np.float32(gamma) * future
