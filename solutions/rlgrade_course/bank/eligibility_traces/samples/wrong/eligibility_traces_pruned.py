# Model-written. Expected: unlisted
# Traces below 0.01 are forgotten.


def eligibility_traces(states, n_states, gamma, lam):
    e = {}
    for s in states:
        e = {k: gamma * lam * x for k, x in e.items() if gamma * lam * x >= 0.01}
        e[s] = e.get(s, 0) + 1
    return e
