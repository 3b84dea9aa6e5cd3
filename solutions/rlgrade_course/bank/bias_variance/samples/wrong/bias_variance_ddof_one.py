# Model-written. Expected: sample-variance
# The variance divides by n - 1; the mse is computed directly.
import numpy as np


def bias_variance(estimates, truth):
    errors = np.asarray(estimates) - truth
    return errors.mean(), errors.var(ddof=1), np.square(errors).mean()
