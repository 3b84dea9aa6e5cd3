# Model-written. Expected: global-count
# One count serves all states.
import itertools


def incremental_mc(episodes, v0, gamma, alpha):
    clock = itertools.count(1)
    for ep in episodes:
        g = 0
        for x in ep[::-1]:
            g = x.reward + gamma * g
            rate = 1 / next(clock) if alpha is None else alpha
            v0[x.state] = (1 - rate) * v0[x.state] + rate * g
    return v0
