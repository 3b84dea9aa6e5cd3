# Model-written. Expected: correct
# The end is a row of zeros, and w0 is changed in place.

import itertools

import numpy as np


def semi_gradient_td(episodes, features, w0, gamma, alpha):
    for s, _, r, s2 in itertools.chain(*episodes):
        x, x2 = features[s], np.zeros_like(w0) if s2 is None else features[s2]
        w0 += alpha * (r + (gamma * x2 - x) @ w0) * x
    return w0
