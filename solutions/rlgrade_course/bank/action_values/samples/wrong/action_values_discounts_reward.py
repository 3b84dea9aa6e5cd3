# Model-written. Expected: discount-off-by-one
# The bracket takes in the reward.
def action_values(P, R, v, gamma):
    return [[gamma * (r + row @ v) for r, row in zip(R[s], P[s])] for s in range(len(v))]
