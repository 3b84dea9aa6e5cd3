# Model-written. Expected: signed-change
# The stopping test takes the largest signed change.
def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    pairs = [
        (ep[t].state, sum(gamma**k * x.reward for k, x in enumerate(ep[t:])))
        for ep in episodes
        for t in range(len(ep))
    ]
    v = [0.0] * n_states
    for _ in range(max_sweeps):
        d = [0.0] * n_states
        for s, g in pairs:
            d[s] += alpha * (g - v[s])
        v = [x + dx for x, dx in zip(v, d)]
        if max(d) < tol:
            break
    return v
