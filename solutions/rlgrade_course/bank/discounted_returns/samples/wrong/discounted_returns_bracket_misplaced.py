# Model-written. Expected: discount-off-by-one
# The bracket puts the immediate reward under gamma too.
def discounted_returns(rewards, gamma):
    G = 0.0
    result = [0.0] * len(rewards)
    for t in reversed(range(len(rewards))):
        G = gamma * (rewards[t] + G)
        result[t] = G
    return result
