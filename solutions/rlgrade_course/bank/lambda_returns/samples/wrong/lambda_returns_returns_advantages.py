# Model-written. Expected: unlisted
# Sums the TD errors but never adds V(s) back.
import itertools

import numpy as np


def lambda_returns(episode, v, gamma, lam):
    value = {None: 0.0, **dict(enumerate(v))}
    deltas = [r + gamma * value[t] - value[s] for s, _, r, t in episode]
    sums = itertools.accumulate(deltas[::-1], lambda acc, d: d + gamma * lam * acc)
    return np.array(list(sums)[::-1])
