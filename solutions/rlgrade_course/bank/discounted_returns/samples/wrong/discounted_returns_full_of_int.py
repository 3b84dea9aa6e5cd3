# Model-written. Expected: integer-array
# np.full with the fill value 0 makes an int array.
import numpy as np


def discounted_returns(rewards, gamma):
    out = np.full(len(rewards), 0)
    g = 0.0
    for t in range(len(rewards) - 1, -1, -1):
        g = rewards[t] + gamma * g
        out[t] = g
    return out
