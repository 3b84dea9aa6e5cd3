# Model-written. Expected: tail-not-updated
# Only steps with n rewards ahead are updated.


def n_step_td(episodes, v0, gamma, alpha, n):
    V = dict(enumerate(v0))
    for ep in episodes:
        for t in range(len(ep) - n + 1):
            G = sum(gamma**k * ep[t + k].reward for k in range(n)) + gamma**n * V.get(
                ep[t + n - 1].next_state, 0
            )
            V[ep[t].state] += alpha * (G - V[ep[t].state])
    return V
