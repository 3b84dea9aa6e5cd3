# Model-written. Expected: correct
import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    e = np.zeros(n_states)
    for s in states:
        e *= gamma * lam
        e[s] += 1
    return e
