# Model-written. Expected: reward-index-off-by-one
# The sum starts at t + 1, as the textbook's indices do.


def discounted_returns(rewards, gamma):
    T = len(rewards)
    return [sum(gamma ** (k - t - 1) * rewards[k] for k in range(t + 1, T)) for t in range(T)]
