# Model-written. Expected: discount-off-by-one
# The reward is discounted too.


def action_values(P, R, v, gamma):
    return gamma * (R + P.dot(v))
