# Model-written. Expected: batch-mean-not-sum
# A state's increments within an episode are averaged.
from collections import defaultdict

import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for episode in episodes:
        errors, G = defaultdict(list), 0
        for s, _, r, nxt in episode[::-1]:
            G = r + (0 if nxt is None else gamma * (lam * G + (1 - lam) * V[nxt]))
            errors[s].append(G - V[s])
        for s, values in errors.items():
            V[s] += alpha * np.mean(values)
    return V
