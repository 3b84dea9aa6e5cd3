# Model-written. Expected: correct
def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = {None: 0.0, **dict(enumerate(v0))}
    for episode in episodes:
        frozen = dict(V)
        advantage = 0
        for step in episode[::-1]:
            delta = step.reward + gamma * frozen[step.next_state] - frozen[step.state]
            advantage = delta + gamma * lam * advantage
            V[step.state] += alpha * advantage
    return V
