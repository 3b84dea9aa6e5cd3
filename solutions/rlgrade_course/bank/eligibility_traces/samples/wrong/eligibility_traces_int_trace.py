# Model-written. Expected: integer-array
# The trace is an int array, so each decay is truncated.
import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    e = np.array([0 for _ in range(n_states)])
    for s in states:
        for i in range(n_states):
            e[i] = gamma * lam * e[i]
        e[s] += 1
    return e
