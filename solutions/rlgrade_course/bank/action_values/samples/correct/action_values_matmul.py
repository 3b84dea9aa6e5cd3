# Model-written. Expected: correct
def action_values(P, R, v, gamma):
    return R + gamma * P @ v
