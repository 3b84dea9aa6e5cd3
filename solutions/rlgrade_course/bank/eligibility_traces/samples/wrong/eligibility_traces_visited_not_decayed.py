# Model-written. Expected: visited-trace-not-decayed
# The visited state gains 1 without being decayed, which shows only on revisits.
import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    e = np.zeros(n_states)
    for visited in states:
        for s in range(n_states):
            if s == visited:
                e[s] += 1
            else:
                e[s] *= gamma * lam
    return e
