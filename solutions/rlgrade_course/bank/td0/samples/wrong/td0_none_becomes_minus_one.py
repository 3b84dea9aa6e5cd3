# Model-written. Expected: terminal-bootstrap
# None becomes index -1 with no extra slot, so the last state's value is read.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    V = v0.copy()
    N = np.zeros(len(V))
    for episode in episodes:
        for s, a, r, s2 in episode:
            s2 = -1 if s2 is None else s2
            N[s] += 1
            lr = 1 / N[s] if alpha is None else alpha
            V[s] += lr * (r + gamma * V[s2] - V[s])
    return V
