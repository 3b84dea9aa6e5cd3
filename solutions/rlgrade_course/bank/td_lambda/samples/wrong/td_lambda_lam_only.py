# Model-written. Expected: trace-decay-without-gamma
# Traces decay by lam alone.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    w = np.append(v0, 0.0)
    x = np.eye(len(w))
    for episode in episodes:
        z = np.zeros(len(w))
        for s, _, r, nxt in episode:
            nxt = -1 if nxt is None else nxt
            z = lam * z + x[s]
            w = w + alpha * (r + gamma * w[nxt] - w[s]) * z
    return w
