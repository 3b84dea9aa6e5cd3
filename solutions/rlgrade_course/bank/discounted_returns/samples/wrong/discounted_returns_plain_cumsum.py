# Model-written. Expected: gamma-ignored
# Sums the remaining rewards without discounting them.
import numpy as np


def discounted_returns(rewards, gamma):
    return np.cumsum(rewards[::-1])[::-1]
