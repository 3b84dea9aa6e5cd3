# Model-written. Expected: discount-reversed
# polyval gives the first reward the highest power.

import numpy as np


def discounted_returns(rewards, gamma):
    return [np.polyval(rewards[t:], gamma) for t in range(len(rewards))]
