# Model-written. Expected: no-coin
# The tables take turns.

import itertools

import numpy as np


def double_q_learning(episodes, q0, gamma, alpha, rng):
    Q, steps = np.stack([q0, q0]).astype(np.float32), sum(episodes, [])
    for i, (s, a, r, s2) in zip(itertools.cycle([0, 1]), steps):
        if s2 is not None:
            r += gamma * Q[1 - i, s2, Q[i, s2].argmax()]
        Q[i, s, a] += alpha * (r - Q[i, s, a])
    return Q
