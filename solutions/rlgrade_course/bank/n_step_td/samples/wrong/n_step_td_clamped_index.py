# Model-written. Expected: terminal-bootstrap
# Past the end it bootstraps from the episode's last state.
import numpy as np


def n_step_td(episodes, v0, gamma, alpha, n):
    V = np.array(v0, dtype=float)
    for ep in episodes:
        for t in range(len(ep)):
            end = min(t + n, len(ep))
            G = sum(gamma ** (k - t) * ep[k].reward for k in range(t, end))
            G += gamma ** (end - t) * V[ep[min(end, len(ep) - 1)].state]
            V[ep[t].state] += alpha * (G - V[ep[t].state])
    return V
