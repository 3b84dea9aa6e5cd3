# Model-written. Expected: tail-not-updated, bootstrap-discount
# Only full windows are used, and the bootstrap is discounted once.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for ep in episodes:
        for t in range(len(ep) - n + 1):
            window = ep[t : t + n]
            G = sum(gamma**i * step.reward for i, step in enumerate(window))
            if window[-1].next_state is not None:
                G += gamma * V[window[-1].next_state]
            V[ep[t].state] += alpha * (G - V[ep[t].state])
    return V
