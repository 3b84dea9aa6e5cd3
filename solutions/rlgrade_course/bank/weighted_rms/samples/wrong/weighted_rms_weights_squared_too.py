# Model-written. Expected: unlisted
# The weights are squared along with the errors.

import numpy as np


def weighted_rms(v, truth, weights):
    return np.linalg.norm(weights * (v - truth)) / np.sqrt(weights.sum())
