# Model-written. Expected: sample-variance
# The variance divides by n - 1.


def bias_variance(estimates, truth):
    return estimates.mean() - truth, estimates.var(ddof=1), ((estimates - truth) ** 2).mean()
