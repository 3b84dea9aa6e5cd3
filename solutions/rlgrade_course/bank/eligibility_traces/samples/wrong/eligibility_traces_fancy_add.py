# Model-written. Expected: replacing-traces
# Indexed += keeps only the latest visit of a repeated state.
import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    e = np.zeros(n_states)
    e[list(states)] += (gamma * lam) ** np.arange(len(states) - 1, -1, -1)
    return e
