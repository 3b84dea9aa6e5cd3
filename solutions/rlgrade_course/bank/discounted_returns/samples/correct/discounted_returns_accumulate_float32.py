# Model-written. Expected: correct
from itertools import accumulate

import numpy as np


def discounted_returns(rewards, gamma):
    r = np.array(rewards, dtype=np.float32)
    discount = np.float32(gamma)
    backwards = list(accumulate(r[::-1], lambda g, x: x + discount * g))
    return np.array(backwards, dtype=np.float32)[::-1]
