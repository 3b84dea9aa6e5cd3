# Model-written. Expected: correct
from collections import defaultdict


def eligibility_traces(states, n_states, gamma, lam):
    trace = defaultdict(float)
    for age, s in enumerate(reversed(states)):
        trace[s] += (gamma * lam) ** age
    return trace
