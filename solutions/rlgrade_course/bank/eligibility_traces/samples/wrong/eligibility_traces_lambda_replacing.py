# Model-written. Expected: trace-decay-without-gamma, replacing-traces, gamma-ignored
# Traces decay by lam alone and are set to 1.


def eligibility_traces(states, n_states, gamma, lam):
    e = [0] * n_states
    for s in states:
        e = [lam * x for x in e]
        e[s] = 1
    return e
