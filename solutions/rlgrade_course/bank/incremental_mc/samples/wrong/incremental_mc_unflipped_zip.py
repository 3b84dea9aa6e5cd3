# Model-written. Expected: returns-reversed
# Returns in reverse order are zipped with steps in time order.
import collections
import itertools


def incremental_mc(episodes, v0, gamma, alpha):
    visits = collections.Counter()
    for ep in episodes:
        gs = itertools.accumulate([x.reward for x in reversed(ep)], lambda g, r: r + gamma * g)
        for (s, *_), g in zip(ep, gs):
            visits[s] += 1
            v0[s] += (g - v0[s]) / visits[s] if alpha is None else alpha * (g - v0[s])
    return v0
