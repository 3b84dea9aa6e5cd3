# Model-written. Expected: unlisted
# The bias loses its sign.
import numpy as np


def bias_variance(estimates, truth):
    bias = abs(np.mean(estimates) - truth)
    variance = np.std(estimates) ** 2
    return bias, variance, bias**2 + variance
