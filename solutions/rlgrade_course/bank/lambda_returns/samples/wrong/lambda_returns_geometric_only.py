# Model-written. Expected: lambda-tail-weight
# The full return is weighted like all the others.

import numpy as np


def lambda_returns(episode, v, gamma, lam):
    out = np.zeros(len(episode))
    for t in range(len(episode)):
        g = 0
        for k, (_, _, r, j) in enumerate(episode[t:]):
            g += gamma**k * r
            out[t] += (1 - lam) * lam**k * (g + (0 if j is None else gamma ** (k + 1) * v[j]))
    return out
