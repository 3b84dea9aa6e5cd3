# Model-written. Expected: last-visit
# A seen-set is kept in a backwards loop, where every visit should count.


def incremental_mc(episodes, v0, gamma, alpha):
    v, visits = list(v0), [0] * len(v0)
    for episode in episodes:
        g, done = 0.0, set()
        for state, _, reward, _ in reversed(episode):
            g = reward + gamma * g
            if state not in done:
                done.add(state)
                visits[state] += 1
                v[state] += (1 / visits[state] if alpha is None else alpha) * (g - v[state])
    return v
