# Model-written. Expected: td-backwards, counts-reset
# Episodes are walked backwards, each with fresh counts.


def td0(episodes, v0, gamma, alpha):
    V = dict(enumerate(v0))
    for ep in episodes:
        N = dict.fromkeys(V, 0)
        for s, _, r, j in reversed(ep):
            N[s] += 1
            V[s] += (1 / N[s] if alpha is None else alpha) * (r + gamma * V.get(j, 0) - V[s])
    return V
