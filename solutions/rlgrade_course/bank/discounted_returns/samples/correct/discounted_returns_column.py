# Model-written. Expected: correct
# The result is a column.
import numpy as np


def discounted_returns(rewards, gamma):
    return np.vstack([np.polyval(rewards[t:][::-1], gamma) for t in range(len(rewards))])
