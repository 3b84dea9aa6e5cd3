# Model-written. Expected: integer-array
# np.full with 0 makes an int array.

import numpy as np


def discounted_returns(rewards, gamma):
    G = np.full(len(rewards) + 1, 0)
    for t in reversed(range(len(rewards))):
        G[t] = rewards[t] + gamma * G[t + 1]
    return G[:-1]
