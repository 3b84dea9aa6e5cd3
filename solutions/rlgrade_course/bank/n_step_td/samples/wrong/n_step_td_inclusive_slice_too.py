# Model-written. Expected: n-off-by-one
# The window holds n + 1 steps.


def n_step_td(episodes, v0, gamma, alpha, n):
    for ep in episodes:
        while ep:
            window = ep[: n + 1]
            g = 0 if window[-1].next_state is None else v0[window[-1].next_state]
            for x in reversed(window):
                g = x.reward + gamma * g
            s = ep.pop(0).state
            v0[s] += alpha * (g - v0[s])
    return v0
