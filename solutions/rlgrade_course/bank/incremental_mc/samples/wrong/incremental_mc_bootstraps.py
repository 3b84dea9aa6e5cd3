# Model-written. Expected: same-as-td0
# The target is the next value, not the return.


def incremental_mc(episodes, v0, gamma, alpha):
    v, visits = list(v0), [0] * len(v0)
    for state, _, reward, after in (step for episode in episodes for step in episode):
        visits[state] += 1
        target = reward if after is None else reward + gamma * v[after]
        v[state] += (1 / visits[state] if alpha is None else alpha) * (target - v[state])
    return v
