# Model-written. Expected: old-value-discounted
# The bracket puts V(s) under gamma as well as V(s').
def td0(episodes, v0, gamma, alpha):
    V = dict(enumerate(v0))
    N = dict.fromkeys(V, 0)
    for episode in episodes:
        for s, a, r, sp in episode:
            N[s] += 1
            delta = r + gamma * (V.get(sp, 0) - V[s])
            V[s] += delta * (1 / N[s] if alpha is None else alpha)
    return V
