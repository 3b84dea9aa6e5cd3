# Model-written. Expected: sum-not-mean
# The totals are returned undivided.
import collections


def every_visit_mc(episodes, n_states, gamma):
    V = collections.defaultdict(float)
    for ep in episodes:
        G = 0
        for s, _, r, _ in reversed(ep):
            G = r + gamma * G
            V[s] += G
    return V
