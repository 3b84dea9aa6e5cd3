# Model-written. Expected: v0-ignored
# v0 gives only the shape.
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = np.zeros_like(v0)
    for ep in episodes:
        old = [V[x.state] for x in ep] + [0.0]
        A = 0.0
        for t in reversed(range(len(ep))):
            A = ep[t].reward + gamma * old[t + 1] - old[t] + gamma * lam * A
            V[ep[t].state] += alpha * A
    return V
