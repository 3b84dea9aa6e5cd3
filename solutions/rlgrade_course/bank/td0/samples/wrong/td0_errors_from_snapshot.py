# Model-written. Expected: td-frozen-values
# The whole TD error is read from a copy made at the episode's start.
def td0(episodes, v0, gamma, alpha):
    V = v0
    N = [0] * len(v0)
    for episode in episodes:
        V_new = V.copy()
        for s, a, r, sp in episode:
            N[s] += 1
            lr = alpha if alpha is not None else 1 / N[s]
            V_new[s] += lr * (r + gamma * (0 if sp is None else V[sp]) - V[s])
        V = V_new
    return V
