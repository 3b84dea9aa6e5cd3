# Model-written. Expected: replacing-traces, trace-decay-without-gamma, gamma-ignored
# Sets the trace to 1 and decays by lam alone.
def eligibility_traces(states, n_states, gamma, lam):
    trace = {}
    for s in states:
        trace = {k: lam * x for k, x in trace.items()}
        trace[s] = 1
    return trace
