# Model-written. Expected: last-step-dropped, replacing-traces
# The loop stops a step short, and sets each visited trace to 1.


def eligibility_traces(states, n_states, gamma, lam):
    traces = [0.0] * n_states
    for t in range(len(states) - 1):
        traces = [gamma * lam * each for each in traces]
        traces[states[t]] = 1.0
    return traces
