# Model-written. Expected: correct
import itertools

import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    w = np.zeros(len(v0) + 1, dtype=np.float32)
    w[:-1] = v0
    z = np.zeros_like(w)
    for s, _, r, nxt in itertools.chain.from_iterable(episodes):
        z[s] += 1
        w += np.float32(alpha * (r + gamma * w[-1 if nxt is None else nxt] - w[s])) * z
        z *= np.float32(0 if nxt is None else gamma * lam)
    return w
