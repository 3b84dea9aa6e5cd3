# Model-written. Expected: old-value-not-subtracted
# Adds alpha times G rather than alpha times the error.
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V = dict(enumerate(v0))
    N = {}
    for episode in episodes:
        rewards = np.array([x.reward for x in episode])
        for t, (s, *_) in enumerate(episode):
            G = (rewards[t:] * gamma ** np.arange(len(rewards) - t)).sum()
            N[s] = N.get(s, 0) + 1
            V[s] += G / N[s] if alpha is None else alpha * G
    return V
