# Model-written. Expected: own-state-for-next
# The value of the current state stands in for the next state's.


def action_values(P, R, v, gamma):
    return R + gamma * (P * v[:, None, None]).sum(axis=2)
