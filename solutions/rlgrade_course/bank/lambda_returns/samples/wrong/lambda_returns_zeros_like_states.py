# Model-written. Expected: integer-array
# The output is made with zeros_like of the int states.
import numpy as np


def lambda_returns(episode, v, gamma, lam):
    states = np.array([step.state for step in episode])
    G = np.zeros_like(states)
    G[-1] = episode[-1].reward
    for t in range(len(episode) - 2, -1, -1):
        G[t] = episode[t].reward + gamma * ((1 - lam) * v[states[t + 1]] + lam * G[t + 1])
    return G
