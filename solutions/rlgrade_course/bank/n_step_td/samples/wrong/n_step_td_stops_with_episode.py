# Model-written. Expected: tail-not-updated
# The tau loop ends with the episode, before the last n - 1 states are updated.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for ep in episodes:
        T = len(ep)
        for t in range(T):
            tau = t - n + 1
            if tau >= 0:
                G = sum(gamma ** (i - tau) * ep[i].reward for i in range(tau, min(tau + n, T)))
                if tau + n < T:
                    G += gamma**n * V[ep[tau + n].state]
                V[ep[tau].state] += alpha * (G - V[ep[tau].state])
    return V
