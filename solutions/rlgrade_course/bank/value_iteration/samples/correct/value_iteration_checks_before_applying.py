# Model-written. Expected: correct
import itertools

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for k in itertools.count():
        q = R + gamma * np.dot(P, v)
        if k == max_sweeps or np.all(np.abs(np.max(q, axis=1) - v) < tol):
            print(f"stopped after {k} sweeps")
            return [v, np.argmax(q, axis=1)]
        v = np.max(q, axis=1)
