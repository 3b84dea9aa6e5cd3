# Model-written. Expected: unlisted
# Assumes that the weights sum to 1.
import numpy as np


def weighted_rms(v, truth, weights):
    return float(np.sqrt(weights @ (v - truth) ** 2))
