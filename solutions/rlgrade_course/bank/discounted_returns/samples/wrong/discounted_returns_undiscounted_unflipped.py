# Model-written. Expected: gamma-ignored, returns-reversed
# Accumulates from the end with no discount and never turns the list round.
from itertools import accumulate


def discounted_returns(rewards, gamma):
    return list(accumulate(reversed(rewards)))
