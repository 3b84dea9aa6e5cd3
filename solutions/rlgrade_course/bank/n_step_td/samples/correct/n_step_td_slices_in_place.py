# Model-written. Expected: correct
def n_step_td(episodes, v0, gamma, alpha, n):
    for ep in episodes:
        for t, step in enumerate(ep):
            window = ep[t : t + n]
            last = window[-1].next_state
            G = 0.0 if last is None else v0[last]
            for w in reversed(window):
                G = w.reward + gamma * G
            v0[step.state] += alpha * (G - v0[step.state])
    return v0
