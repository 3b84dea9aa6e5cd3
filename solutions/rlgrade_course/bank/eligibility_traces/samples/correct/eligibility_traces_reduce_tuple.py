# Model-written. Expected: correct
import functools


def eligibility_traces(states, n_states, gamma, lam):
    def visit(e, s):
        return tuple(gamma * lam * x + (i == s) for i, x in enumerate(e))

    return functools.reduce(visit, states, (0.0,) * n_states)
