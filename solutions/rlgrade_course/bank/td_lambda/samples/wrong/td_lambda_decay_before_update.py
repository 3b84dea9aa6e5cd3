# Model-written. Expected: trace-decay-after-visit
# Adds 1, decays and only then updates.
def td_lambda(episodes, v0, gamma, alpha, lam):
    V = list(v0)
    for episode in episodes:
        e = [0] * len(V)
        for s, a, r, ns in episode:
            delta = r + gamma * (V[ns] if ns is not None else 0) - V[s]
            e[s] += 1
            for i in range(len(V)):
                e[i] *= gamma * lam
                V[i] += alpha * delta * e[i]
    return V
