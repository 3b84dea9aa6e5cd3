# Model-written. Expected: sample-variance
# statistics.variance divides by n - 1, and the mse is built from it.
import statistics


def bias_variance(estimates, truth):
    data = [float(x) for x in estimates]
    bias = statistics.mean(data) - truth
    variance = statistics.variance(data) if len(data) > 1 else 0.0
    return bias, variance, bias * bias + variance
