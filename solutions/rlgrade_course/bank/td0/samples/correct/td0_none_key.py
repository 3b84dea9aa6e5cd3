# Model-written. Expected: correct
from itertools import chain


def td0(episodes, v0, gamma, alpha):
    V = {None: 0.0, **dict(enumerate(v0))}
    N = dict.fromkeys(V, 0)
    for s, _, r, s2 in chain.from_iterable(episodes):
        N[s] += 1
        V[s] += (1 / N[s] if alpha is None else alpha) * (r + gamma * V[s2] - V[s])
    return V
