# Model-written. Expected: alpha-zero-as-none
# `alpha or 1/N` takes alpha = 0 for None; right otherwise.
def td0(episodes, v0, gamma, alpha):
    v, n = list(v0), [0] * len(v0)
    for episode in episodes:
        for s, _, r, nxt in episode:
            n[s] += 1
            ahead = 0.0 if nxt is None else v[nxt]
            v[s] += (alpha or 1 / n[s]) * (r + gamma * ahead - v[s])
    return v
