# Model-written. Expected: discount-from-episode-start
# The exponent is k rather than k - t.
def discounted_returns(rewards, gamma):
    T = len(rewards)
    return [sum(gamma**k * rewards[k] for k in range(t, T)) for t in range(T)]
