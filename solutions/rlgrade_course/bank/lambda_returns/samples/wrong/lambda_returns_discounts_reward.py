# Model-written. Expected: discount-off-by-one
# Each step's own reward is inside the discount.
import numpy as np


def lambda_returns(episode, v, gamma, lam):
    G = np.zeros(len(episode) + 1)
    for t in range(len(episode))[::-1]:
        _, _, r, s2 = episode[t]
        mix = 0 if s2 is None else (1 - lam) * v[s2] + lam * G[t + 1]
        G[t] = gamma * (r + mix)
    return G[:-1]
