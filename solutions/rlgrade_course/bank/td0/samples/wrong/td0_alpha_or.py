# Model-written. Expected: alpha-zero-as-none
# A step size of 0 is mistaken for None.
import collections
import itertools


def td0(episodes, v0, gamma, alpha):
    V, N = dict(enumerate(v0)), collections.Counter()
    for s, _, r, j in itertools.chain(*episodes):
        N[s] += 1
        V[s] += (alpha or 1 / N[s]) * (r + gamma * V.get(j, 0) - V[s])
    return V
