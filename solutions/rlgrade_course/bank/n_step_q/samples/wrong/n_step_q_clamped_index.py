# Model-written. Expected: terminal-bootstrap
# Past the end, the last pair's value is still added.


def n_step_q(episodes, q0, gamma, alpha, n):
    for ep in episodes:
        for t, x in enumerate(ep):
            g = q0[ep[min(t + n, len(ep) - 1)][:2]]
            for y in reversed(ep[t : t + n]):
                g = y.reward + gamma * g
            q0[x[:2]] += alpha * (g - q0[x[:2]])
    return q0
