# Model-written. Expected: unlisted
# Divides by gamma**t, which is 0/0 when gamma is 0; right otherwise.
import numpy as np


def discounted_returns(rewards, gamma):
    discounts = gamma ** np.arange(len(rewards))
    return np.cumsum((discounts * rewards)[::-1])[::-1] / discounts
