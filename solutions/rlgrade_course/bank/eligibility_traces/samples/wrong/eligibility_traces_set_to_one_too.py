# Model-written. Expected: replacing-traces
# A visit sets the trace to 1.


def eligibility_traces(states, n_states, gamma, lam):
    return {s: (gamma * lam) ** (len(states) - 1 - t) for t, s in enumerate(states)}
