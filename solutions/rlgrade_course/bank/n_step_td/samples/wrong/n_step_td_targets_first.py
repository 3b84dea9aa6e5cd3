# Model-written. Expected: td-frozen-values
# All of an episode's targets are computed before any update.
def target(episode, t, V, gamma, n):
    G = sum(gamma**k * x.reward for k, x in enumerate(episode[t : t + n]))
    return G + gamma**n * V[episode[t + n].state] if t + n < len(episode) else G


def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for episode in episodes:
        targets = [target(episode, t, V, gamma, n) for t in range(len(episode))]
        for step, G in zip(episode, targets):
            V[step.state] += alpha * (G - V[step.state])
    return V
