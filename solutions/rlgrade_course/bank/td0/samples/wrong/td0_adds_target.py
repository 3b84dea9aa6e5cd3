# Model-written. Expected: old-value-not-subtracted
# The target is used in place of the error.


def td0(episodes, v0, gamma, alpha):
    visits = [0 for _ in v0]
    for s, _, r, j in sum(episodes, []):
        visits[s] += 1
        if j is not None:
            r += gamma * v0[j]
        v0[s] += r * (1 / visits[s] if alpha is None else alpha)
    return v0
