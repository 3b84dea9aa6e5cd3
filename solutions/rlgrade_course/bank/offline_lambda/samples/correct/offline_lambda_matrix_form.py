# Model-written. Expected: correct

import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        X = np.eye(len(v0))[[x.state for x in ep]]
        t = np.arange(len(ep))
        delta = [x.reward for x in ep] + (gamma * np.eye(len(ep), k=1) @ X - X) @ v0
        v0 = v0 + alpha * X.T @ np.triu((gamma * lam) ** abs(t - t[:, None])) @ delta
    return tuple(v0)
