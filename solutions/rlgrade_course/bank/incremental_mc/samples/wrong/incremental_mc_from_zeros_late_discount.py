# Model-written. Expected: discount-off-by-one, v0-ignored
# Powers of gamma start at 1, and the values start from zeros.
def incremental_mc(episodes, v0, gamma, alpha):
    v = [0.0] * len(v0)
    n = [0] * len(v0)
    for ep in episodes:
        for t, (s, _, _, _) in enumerate(ep):
            g = sum(gamma**k * x.reward for k, x in enumerate(ep[t:], start=1))
            n[s] += 1
            v[s] += (1 / n[s] if alpha is None else alpha) * (g - v[s])
    return v
