# Model-written. Expected: count-runs-ahead
# N takes in the whole episode before any of its updates.
import collections


def incremental_mc(episodes, v0, gamma, alpha):
    N = collections.Counter()
    for ep in episodes:
        N.update(x.state for x in ep)
        G = 0
        for s, _, r, _ in reversed(ep):
            G = r + gamma * G
            size = 1 / N[s] if alpha is None else alpha
            v0[s] += size * (G - v0[s])
    return v0
