# Model-written. Expected: error-recomputed
# The TD error is recomputed while the states are being updated.


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = dict(enumerate(v0))
    for ep in episodes:
        e = [0.0] * len(V)
        for s, _, r, j in ep:
            e[s] += 1
            for i in V:
                V[i] += alpha * (r + gamma * V.get(j, 0) - V[s]) * e[i]
                e[i] *= gamma * lam
    return V
