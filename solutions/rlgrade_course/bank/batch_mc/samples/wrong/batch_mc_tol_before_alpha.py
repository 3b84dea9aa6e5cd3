# Model-written. Expected: tol-ignored
# tol is compared with the summed error before it is scaled by alpha.

import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    n, total, v = np.zeros((3, n_states))
    for ep in episodes:
        for t, x in enumerate(ep):
            n[x.state] += 1
            total[x.state] += sum(y.reward * gamma**k for k, y in enumerate(ep[t:]))
    for _ in range(max_sweeps):
        error = total - n * v
        v += alpha * error
        if abs(error).max() < tol:
            break
    return v
