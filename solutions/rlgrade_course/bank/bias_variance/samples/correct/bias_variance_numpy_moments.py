# Model-written. Expected: correct
import numpy as np


def bias_variance(estimates, truth):
    return np.mean(estimates) - truth, np.var(estimates), np.mean((estimates - truth) ** 2)
