# Model-written. Expected: bootstrap-repeated
# The bootstrap is inside the reward loop.


def n_step_td(episodes, v0, gamma, alpha, n):
    for ep in episodes:
        T = len(ep)
        for t in range(T):
            G = 0
            for k in range(t, min(t + n, T)):
                G += gamma ** (k - t) * ep[k].reward
                if t + n < T:
                    G += gamma**n * v0[ep[t + n].state]
            v0[ep[t].state] += alpha * (G - v0[ep[t].state])
    return v0
