# Model-written. Expected: global-count
# One counter serves all states.
def incremental_mc(episodes, v0, gamma, alpha):
    v = list(v0)
    n = 0
    for episode in episodes:
        g = 0.0
        for step in reversed(episode):
            g = step.reward + gamma * g
            n += 1
            lr = 1 / n if alpha is None else alpha
            v[step.state] += lr * (g - v[step.state])
    return v
