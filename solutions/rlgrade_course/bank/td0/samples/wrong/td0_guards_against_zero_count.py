# Model-written. Expected: count-off-by-one
# Adds 1 to a count that already includes this visit.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    V = np.append(v0, 0)
    N = np.zeros(len(V))
    for episode in episodes:
        for s, _, r, nxt in episode:
            N[s] += 1
            a = 1 / (N[s] + 1) if alpha is None else alpha
            V[s] = (1 - a) * V[s] + a * (r + gamma * V[-1 if nxt is None else nxt])
    return V[:-1]
