# Model-written. Expected: trace-decay-after-visit
# The decay follows the visit.
import functools

import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    return functools.reduce(
        lambda e, s: (e + np.eye(n_states)[s]) * gamma * lam, states, np.zeros(n_states)
    )
