# Model-written. Expected: scalar-trace, current-state-only
# The trace is one number, and moves only the visited state.


def td_lambda(episodes, v0, gamma, alpha, lam):
    v = list(v0)
    for episode in episodes:
        trace = 0.0
        for state, _, reward, after in episode:
            trace = gamma * lam * trace + 1
            target = reward if after is None else reward + gamma * v[after]
            v[state] += alpha * trace * (target - v[state])
    return v
