# Model-written. Expected: sample-variance
# statistics.variance divides by n - 1, and the mse inherits it.
import statistics


def bias_variance(estimates, truth):
    xs = list(map(float, estimates))
    bias = statistics.mean(xs) - truth
    variance = statistics.variance(xs) if len(xs) > 1 else 0.0
    return bias, variance, bias**2 + variance
