# Model-written. Expected: correct
import fractions

import numpy as np


def bias_variance(estimates, truth):
    xs = [fractions.Fraction(float(x)) - fractions.Fraction(float(truth)) for x in estimates]
    bias, mse = sum(xs) / len(xs), sum(x * x for x in xs) / len(xs)
    return np.array([float(bias), float(mse - bias**2), float(mse)])
