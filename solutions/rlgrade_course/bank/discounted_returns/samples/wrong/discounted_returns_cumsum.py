# Model-written. Expected: discount-from-episode-start
# Rewards are discounted from time 0 and never rescaled.

import numpy as np


def discounted_returns(rewards, gamma):
    x = np.array(rewards) * gamma ** np.arange(len(rewards))
    return np.flip(np.flip(x).cumsum())
