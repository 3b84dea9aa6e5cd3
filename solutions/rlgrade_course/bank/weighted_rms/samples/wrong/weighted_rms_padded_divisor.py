# Model-written. Expected: unlisted
# The sum of the weights is padded, which swamps tiny weights.
import numpy as np


def weighted_rms(v, truth, weights):
    return np.sqrt(weights @ (v - truth) ** 2 / (weights.sum() + 1e-8))
