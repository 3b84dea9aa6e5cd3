# Model-written. Expected: bootstrap-ends-early
# The bootstrap is left out when exactly n + 1 steps remain.


def n_step_td(episodes, v0, gamma, alpha, n):
    for ep in episodes:
        states, _, rewards, _ = zip(*ep)
        last = len(ep) - 1
        for t, s in enumerate(states):
            g = sum(r * gamma**k for k, r in enumerate(rewards[t : t + n]))
            if t + n < last:
                g += gamma**n * v0[states[t + n]]
            v0[s] = (1 - alpha) * v0[s] + alpha * g
    return v0
