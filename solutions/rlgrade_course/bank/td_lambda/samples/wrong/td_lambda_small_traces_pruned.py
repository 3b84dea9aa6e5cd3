# Model-written. Expected: unlisted
# Traces below 0.05 are dropped, so distant states get no credit.
from collections import Counter


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for episode in episodes:
        active = Counter()
        for s, _, r, s2 in episode:
            delta = r - V[s] + (gamma * V[s2] if s2 is not None else 0)
            active[s] += 1
            for x in list(active):
                V[x] += alpha * delta * active[x]
                active[x] *= gamma * lam
                if active[x] < 0.05:
                    del active[x]
    return V
