# Model-written. Expected: correct
import itertools


def td0(episodes, v0, gamma, alpha):
    V = {None: 0, **dict(enumerate(v0))}
    N = dict.fromkeys(V, 0)
    for s, _, r, s2 in itertools.chain(*episodes):
        N[s] += 1
        V[s] += (r + gamma * V[s2] - V[s]) * (alpha if alpha is not None else 1 / N[s])
    return V
