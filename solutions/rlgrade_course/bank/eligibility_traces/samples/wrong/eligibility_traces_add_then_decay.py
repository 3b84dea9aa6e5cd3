# Model-written. Expected: trace-decay-after-visit
# The newest visit is decayed too.
import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    z = np.zeros(n_states)
    for state in states:
        z[state] += 1
        z = z * gamma * lam
    return z
