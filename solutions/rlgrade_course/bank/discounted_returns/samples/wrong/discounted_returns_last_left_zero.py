# Model-written. Expected: last-step-dropped
# The recursion starts from G = 0 at the last step, so its reward is lost.
import numpy as np


def discounted_returns(rewards, gamma):
    G = np.zeros(len(rewards))
    for t in reversed(range(len(rewards) - 1)):
        G[t] = rewards[t] + gamma * G[t + 1]
    return G
