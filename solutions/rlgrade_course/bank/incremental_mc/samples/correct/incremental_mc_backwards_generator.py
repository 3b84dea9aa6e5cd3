# Model-written. Expected: correct
def visits(episodes, gamma):
    for episode in episodes:
        g = 0.0
        for step in reversed(episode):
            g = step.reward + gamma * g
            yield step.state, g


def incremental_mc(episodes, v0, gamma, alpha):
    values = v0.tolist()
    n = [0 for _ in values]
    for s, g in visits(episodes, gamma):
        n[s] += 1
        values[s] += (alpha if alpha is not None else 1.0 / n[s]) * (g - values[s])
    return values
