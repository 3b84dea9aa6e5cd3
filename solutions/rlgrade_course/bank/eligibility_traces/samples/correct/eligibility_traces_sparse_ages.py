# Model-written. Expected: correct
import collections


def eligibility_traces(states, n_states, gamma, lam):
    e = collections.Counter()
    for age, s in enumerate(reversed(states)):
        e[s] += (gamma * lam) ** age
    return e
