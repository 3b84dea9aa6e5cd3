# Model-written. Expected: ridge-not-once
# The ridge is added at every step.

import numpy as np


def lstd(episodes, features, gamma, ridge):
    d = len(features[0])
    A, b = np.zeros((d, d)), np.zeros(d)
    for episode in episodes:
        for s, _, r, s2 in episode:
            x = features[s]
            A += np.outer(x, x if s2 is None else x - gamma * features[s2])
            A += ridge * np.eye(d)
            b += r * x
    return np.linalg.lstsq(A, b, rcond=None)[0]
