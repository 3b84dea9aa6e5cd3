# Model-written. Expected: correct
def target(steps, V, gamma, depth):
    if not steps:
        return 0
    if depth == 0:
        return V[steps[0].state]
    return steps[0].reward + gamma * target(steps[1:], V, gamma, depth - 1)


def n_step_td(episodes, v0, gamma, alpha, n):
    V = list(v0)
    for episode in episodes:
        while episode:
            s = episode[0].state
            V[s] += alpha * (target(episode, V, gamma, n) - V[s])
            episode.pop(0)
    return tuple(V)
