# Model-written. Expected: short-episodes-dropped, bootstrap-discount
# Short episodes are skipped, and the bootstrap is discounted once.


def n_step_td(episodes, v0, gamma, alpha, n):
    V = list(v0)
    for ep in episodes:
        if len(ep) < n:
            continue
        for t, (s, *_) in enumerate(ep):
            G = sum(x.reward * gamma**k for k, x in enumerate(ep[t : t + n]))
            G += gamma * V[ep[t + n].state] if t + n < len(ep) else 0
            V[s] += alpha * (G - V[s])
    return V
