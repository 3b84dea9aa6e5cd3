# Model-written. Expected: last-step-dropped
# Zipping each step with the next leaves out the last one.
def td0(episodes, v0, gamma, alpha):
    v, n = v0.tolist(), [0] * len(v0)
    for episode in episodes:
        for now, then in zip(episode, episode[1:]):
            n[now.state] += 1
            rate = 1 / n[now.state] if alpha is None else alpha
            v[now.state] += rate * (now.reward + gamma * v[then.state] - v[now.state])
    return v
