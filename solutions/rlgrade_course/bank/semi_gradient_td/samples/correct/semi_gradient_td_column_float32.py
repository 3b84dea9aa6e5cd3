# Model-written. Expected: correct
# A float32 column of weights.

import numpy as np


def semi_gradient_td(episodes, features, w0, gamma, alpha):
    w = w0.astype(np.float32)[:, None]
    for episode in episodes:
        for s, _, r, s2 in episode:
            V = features @ w
            delta = r - V[s] + (gamma * V[s2] if s2 is not None else 0)
            w += alpha * delta * features[s][:, None]
    return w
