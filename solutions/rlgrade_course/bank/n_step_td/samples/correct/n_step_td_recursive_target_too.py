# Model-written. Expected: correct


def n_step_td(episodes, v0, gamma, alpha, n):
    V = {None: 0.0} | dict(enumerate(v0))

    def target(steps):
        head, *rest = steps
        return head.reward + gamma * (target(rest) if rest else V[head.next_state])

    for ep in episodes:
        for t, x in enumerate(ep):
            V[x.state] += alpha * (target(ep[t : t + n]) - V[x.state])
    return V
