# Model-written. Expected: visited-trace-not-decayed
# The visited state's own trace is raised without being decayed.


def eligibility_traces(states, n_states, gamma, lam):
    e = [0.0] * n_states
    for visited in states:
        e = [x + 1 if s == visited else x * gamma * lam for s, x in enumerate(e)]
    return e
