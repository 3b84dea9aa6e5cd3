# Model-written. Expected: discount-reversed
# Horner's rule runs forwards, so the last reward has weight 1.
from functools import reduce


def discounted_returns(rewards, gamma):
    return [reduce(lambda g, r: gamma * g + r, rewards[t:], 0.0) for t in range(len(rewards))]
