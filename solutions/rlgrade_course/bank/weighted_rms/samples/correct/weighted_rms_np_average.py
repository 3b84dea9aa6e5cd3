# Model-written. Expected: correct
import numpy as np


def weighted_rms(v, truth, weights):
    return np.sqrt(np.average((v - truth) ** 2, weights=weights))
