# Model-written. Expected: discount-off-by-one
# The bracket takes in the immediate reward.
import collections


def discounted_returns(rewards, gamma):
    out, g = collections.deque(), 0
    for r in rewards[::-1]:
        g = gamma * (r + g)
        out.appendleft(g)
    return list(out)
