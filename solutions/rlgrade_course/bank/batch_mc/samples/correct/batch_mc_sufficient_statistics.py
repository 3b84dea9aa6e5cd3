# Model-written. Expected: correct

import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    n, total, v = np.zeros((3, n_states))
    for ep in episodes:
        g = 0
        for x in reversed(ep):
            g = x.reward + gamma * g
            n[x.state] += 1
            total[x.state] += g
    for _ in range(max_sweeps):
        d = alpha * (total - n * v)
        v = v + d
        if (abs(d) < tol).all():
            break
    return v
