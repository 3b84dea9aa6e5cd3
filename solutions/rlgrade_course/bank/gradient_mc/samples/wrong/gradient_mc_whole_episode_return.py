# Model-written. Expected: whole-episode-return
# The slice is missing.

import numpy as np


def gradient_mc(episodes, features, w0, gamma, alpha):
    w, X = w0.astype(np.float32), features.astype(np.float32)
    for episode in episodes:
        for t, step in enumerate(episode):
            G = sum(gamma**k * later.reward for k, later in enumerate(episode))
            w += alpha * (G - X[step.state].dot(w)) * X[step.state]
    return w
