# Model-written. Expected: truncation-as-terminal
# Every last step is taken for an end.

import numpy as np


def semi_gradient_td(episodes, features, w0, gamma, alpha):
    w = w0.astype(np.float32)[:, None]
    for episode in episodes:
        for t, (s, _, r, s2) in enumerate(episode, 1):
            V = features @ w
            delta = r - V[s] + (gamma * V[s2] if t < len(episode) else 0)
            w += alpha * delta * features[s][:, None]
    return w
