# Model-written. Expected: correct
import numpy as np


def lambda_returns(episode, v, gamma, lam):
    out = np.zeros(len(episode))
    G = 0.0
    for t in reversed(range(len(episode))):
        _, _, r, nxt = episode[t]
        G = r if nxt is None else r + gamma * ((1 - lam) * v[nxt] + lam * G)
        out[t] = G
    return out
