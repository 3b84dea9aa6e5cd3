# Model-written. Expected: correct

import numpy as np


def weighted_rms(v, truth, weights):
    return np.sqrt(np.average(np.float32(v - truth) ** 2, weights=np.float32(weights)))
