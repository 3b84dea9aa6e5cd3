# Model-written. Expected: unlisted
# Traces below 0.01 are thrown away.


def td_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        active = {}
        for s, _, r, j in ep:
            active = {k: z * gamma * lam for k, z in active.items() if z * gamma * lam >= 0.01}
            active[s] = active.get(s, 0) + 1
            d = r - v0[s] + (0 if j is None else gamma * v0[j])
            for k, z in active.items():
                v0[k] += alpha * d * z
    return v0
