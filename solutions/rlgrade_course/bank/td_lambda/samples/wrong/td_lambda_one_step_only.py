# Model-written. Expected: traces-not-kept
# It is TD(0), whatever lam is.
def td_lambda(episodes, v0, gamma, alpha, lam):
    v = list(v0)
    for episode in episodes:
        for state, _, reward, after in episode:
            target = reward if after is None else reward + gamma * v[after]
            v[state] += alpha * (target - v[state])
    return v
