# Model-written. Expected: unlisted
# The epsilon in the divisor wipes out late returns when gamma**t is tiny.

import numpy as np


def discounted_returns(rewards, gamma):
    d = gamma ** np.arange(len(rewards))
    return np.cumsum((d * rewards)[::-1])[::-1] / (d + 1e-8)
