# Model-written. Expected: correct
import numpy as np


def eligibility_traces(states, n_states, gamma, lam):
    ages = np.arange(len(states))[::-1]
    return np.bincount(states, weights=(gamma * lam) ** ages, minlength=n_states)
