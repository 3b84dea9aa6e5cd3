# Model-written. Expected: correct
import itertools
import random

import numpy as np


def iterates(P, R, gamma):
    v = np.zeros(len(R))
    while True:
        old, v = v, (R + gamma * P @ v).max(1)
        yield v, abs(v - old).max()


def value_iteration(P, R, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for v, gap in itertools.islice(iterates(P, R, gamma), max_sweeps):
        if gap < tol:
            break
    return list(v), [random.choice(np.flatnonzero(q >= q.max() - 1e-8)) for q in R + gamma * P @ v]
