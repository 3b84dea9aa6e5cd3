# Model-written. Expected: transition-transposed
# The outer product is the wrong way round.

import numpy as np


def lstd(episodes, features, gamma, ridge):
    d = len(features[0])
    A, b = np.zeros((d, d)), np.zeros(d)
    for episode in episodes:
        for s, _, r, s2 in episode:
            x = features[s]
            A += np.outer(x if s2 is None else x - gamma * features[s2], x)
            b += r * x
    return np.linalg.lstsq(A + ridge * np.eye(d), b, rcond=None)[0]
