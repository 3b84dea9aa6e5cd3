# Model-written. Expected: unlisted
# alpha is overwritten on the first visit, so None becomes a constant 1.


def incremental_mc(episodes, v0, gamma, alpha):
    V, N = list(v0), [0] * len(v0)
    for ep in episodes:
        G = 0
        for s, a, r, ns in reversed(ep):
            G = r + gamma * G
            N[s] += 1
            if alpha is None:
                alpha = 1 / N[s]
            V[s] += alpha * (G - V[s])
    return V
