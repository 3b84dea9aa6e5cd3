# Model-written. Expected: unlisted
# n is clipped to a short episode's length and stays so for later episodes.


def n_step_td(episodes, v0, gamma, alpha, n):
    for ep in episodes:
        n = min(n, len(ep))
        for t, x in enumerate(ep):
            G = sum(gamma**k * y.reward for k, y in enumerate(ep[t : t + n]))
            if t + n < len(ep):
                G += gamma**n * v0[ep[t + n].state]
            v0[x.state] += alpha * (G - v0[x.state])
    return v0
