# Model-written. Expected: v0-ignored, global-count
# Starts from an empty defaultdict, and steps by 1/t with t over all states.
from collections import defaultdict
from itertools import chain


def td0(episodes, v0, gamma, alpha):
    V = defaultdict(float)
    for t, (s, _, r, s2) in enumerate(chain(*episodes), 1):
        V[s] += (1 / t if alpha is None else alpha) * (r + gamma * V[s2] - V[s])
    return V
