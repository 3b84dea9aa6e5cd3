# Model-written. Expected: discount-exponent-low
# The textbook's exponent is kept, with rewards that count from t.


def discounted_returns(rewards, gamma):
    T = len(rewards)
    return [sum(gamma ** (k - t - 1) * rewards[k] for k in range(t, T)) for t in range(T)]
