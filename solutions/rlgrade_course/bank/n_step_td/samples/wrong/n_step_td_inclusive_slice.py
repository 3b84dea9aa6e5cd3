# Model-written. Expected: n-off-by-one
# The window holds n + 1 rewards.
def n_step_td(episodes, v0, gamma, alpha, n):
    for episode in episodes:
        for t in range(len(episode)):
            window = episode[t : t + n + 1]
            G = sum(x.reward * gamma**k for k, x in enumerate(window))
            if window[-1].next_state is not None:
                G += gamma ** len(window) * v0[window[-1].next_state]
            v0[window[0].state] += alpha * (G - v0[window[0].state])
    return v0
