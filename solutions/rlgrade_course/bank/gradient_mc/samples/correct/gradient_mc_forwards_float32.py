# Model-written. Expected: correct
# Forwards, in float32.

import numpy as np


def gradient_mc(episodes, features, w0, gamma, alpha):
    w, X = w0.astype(np.float32), features.astype(np.float32)
    for episode in episodes:
        for t, step in enumerate(episode):
            G = sum(gamma**k * later.reward for k, later in enumerate(episode[t:]))
            w += alpha * (G - X[step.state].dot(w)) * X[step.state]
    return w
