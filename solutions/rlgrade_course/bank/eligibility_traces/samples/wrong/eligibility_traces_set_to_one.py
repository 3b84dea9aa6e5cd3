# Model-written. Expected: replacing-traces
# A visit sets the trace to 1.
def eligibility_traces(states, n_states, gamma, lam):
    e = [0.0] * n_states
    for s in states:
        e = [gamma * lam * x for x in e]
        e[s] = 1.0
    return e
