# Model-written. Expected: correct
import statistics
from collections import namedtuple

Summary = namedtuple("Summary", "bias variance mse")


def bias_variance(estimates, truth):
    errors = [float(x - truth) for x in estimates]
    return Summary(
        statistics.fmean(errors),
        statistics.pvariance(errors),
        statistics.fmean(e * e for e in errors),
    )
