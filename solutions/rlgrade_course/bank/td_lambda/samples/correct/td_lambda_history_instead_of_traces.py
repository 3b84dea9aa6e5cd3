# Model-written. Expected: correct


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = [*v0, 0.0]
    for ep in episodes:
        for t, (s, _, r, j) in enumerate(ep):
            credit = alpha * (r + gamma * V[-1 if j is None else j] - V[s])
            for past in ep[t::-1]:
                V[past.state] += credit
                credit *= gamma * lam
    return V
