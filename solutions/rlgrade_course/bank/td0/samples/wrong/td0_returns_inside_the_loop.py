# Model-written. Expected: one-episode-only
# The return is indented one level too far.


def td0(episodes, v0, gamma, alpha):
    v, visits = list(v0), [0] * len(v0)
    for episode in episodes:
        for state, _, reward, after in episode:
            visits[state] += 1
            target = reward if after is None else reward + gamma * v[after]
            v[state] += (1 / visits[state] if alpha is None else alpha) * (target - v[state])
        return v
