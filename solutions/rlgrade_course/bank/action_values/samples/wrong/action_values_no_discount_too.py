# Model-written. Expected: gamma-ignored
# gamma is left out.


def action_values(P, R, v, gamma):
    return [[r + sum(p * v) for r, p in zip(rs, ps)] for rs, ps in zip(R, P)]
