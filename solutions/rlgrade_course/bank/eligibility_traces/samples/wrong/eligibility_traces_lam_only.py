# Model-written. Expected: trace-decay-without-gamma
# Decays by lam alone.
def eligibility_traces(states, n_states, gamma, lam):
    last = len(states) - 1
    return [sum(lam ** (last - t) for t, x in enumerate(states) if x == s) for s in range(n_states)]
