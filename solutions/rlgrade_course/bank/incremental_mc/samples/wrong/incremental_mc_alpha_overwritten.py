# Model-written. Expected: unlisted
# alpha=None is overwritten at the first visit and stays 1 from then on.
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V = v0.copy()
    N = np.zeros(len(V))
    for episode in episodes:
        for t, step in enumerate(episode):
            G = sum(gamma**k * x.reward for k, x in enumerate(episode[t:]))
            N[step.state] += 1
            if alpha is None:
                alpha = 1 / N[step.state]
            V[step.state] += alpha * (G - V[step.state])
    return V
