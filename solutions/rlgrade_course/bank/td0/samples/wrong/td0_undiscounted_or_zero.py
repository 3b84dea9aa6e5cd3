# Model-written. Expected: gamma-ignored, terminal-bootstrap
# No discount, and `or 0` reads state 0's value after termination.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    counts = np.zeros(len(v0))
    for episode in episodes:
        for s, _, r, nxt in episode:
            counts[s] += 1
            lr = 1 / counts[s] if alpha is None else alpha
            v0[s] += lr * (r + v0[nxt or 0] - v0[s])
    return v0
