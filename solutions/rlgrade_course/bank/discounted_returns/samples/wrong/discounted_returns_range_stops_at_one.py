# Model-written. Expected: first-step-skipped
# The countdown stops before t = 0, which stays 0.
import numpy as np


def discounted_returns(rewards, gamma):
    G = np.zeros(len(rewards) + 1)
    for t in range(len(rewards) - 1, 0, -1):
        G[t] = rewards[t] + gamma * G[t + 1]
    return G[:-1]
