# Model-written. Expected: unlisted
# The count stops growing at 200.


def td0(episodes, v0, gamma, alpha):
    visits = [0] * len(v0)
    for s, _, r, s2 in (step for episode in episodes for step in episode):
        visits[s] = min(visits[s] + 1, 200)
        error = r - v0[s] + (0 if s2 is None else gamma * v0[s2])
        v0[s] += error / visits[s] if alpha is None else alpha * error
    return v0
