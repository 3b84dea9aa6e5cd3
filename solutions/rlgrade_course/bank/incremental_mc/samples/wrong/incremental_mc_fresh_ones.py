# Model-written. Expected: counts-reset, count-off-by-one
# Counts restart with each episode, and from 1 rather than 0.
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V = np.copy(v0)
    for episode in episodes:
        N = np.ones(V.shape)
        G = 0.0
        for step in reversed(episode):
            G = gamma * G + step.reward
            N[step.state] += 1
            error = G - V[step.state]
            V[step.state] += error / N[step.state] if alpha is None else alpha * error
    return V
