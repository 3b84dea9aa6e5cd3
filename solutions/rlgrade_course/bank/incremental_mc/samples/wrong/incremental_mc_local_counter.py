# Model-written. Expected: counts-reset
# The counter is made inside the episode loop.
import collections


def incremental_mc(episodes, v0, gamma, alpha):
    for ep in episodes:
        N, G = collections.Counter(), 0
        for s, _, r, _ in reversed(ep):
            G = r + gamma * G
            N[s] += 1
            v0[s] += (G - v0[s]) * (1 / N[s] if alpha is None else alpha)
    return v0
