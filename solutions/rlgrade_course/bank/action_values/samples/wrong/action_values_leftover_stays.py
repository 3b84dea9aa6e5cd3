# Model-written. Expected: terminal-bootstrap
# The chance of terminating is given the state's own value.


def action_values(P, R, v, gamma):
    stay = 1 - P.sum(axis=2)
    return R + gamma * (P @ v + stay * v[:, None])
