# Model-written. Expected: bootstrap-ends-early
# The bound is one short, so the bootstrap from the last state is left out.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for ep in episodes:
        T = len(ep) - 1
        for t in range(T + 1):
            G = sum(ep[k].reward * gamma ** (k - t) for k in range(t, min(t + n, T + 1)))
            if t + n < T:
                G += V[ep[t + n].state] * gamma**n
            V[ep[t].state] += alpha * (G - V[ep[t].state])
    return V
