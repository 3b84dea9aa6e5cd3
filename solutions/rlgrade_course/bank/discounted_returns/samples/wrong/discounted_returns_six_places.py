# Model-written. Expected: result-rounded
# The result is rounded to six places.
import numpy as np


def discounted_returns(rewards, gamma):
    return [round(np.polyval(rewards[t:][::-1], gamma), 6) for t in range(len(rewards))]
