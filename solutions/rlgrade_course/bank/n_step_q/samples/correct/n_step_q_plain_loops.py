# Model-written. Expected: correct
def n_step_q(episodes, q0, gamma, alpha, n):
    Q = q0
    for ep in episodes:
        T = len(ep)
        for t in range(T):
            G = 0
            for k in range(t, min(t + n, T)):
                G += gamma ** (k - t) * ep[k].reward
            if t + n < T:
                G += gamma**n * Q[ep[t + n].state, ep[t + n].action]
            Q[ep[t].state, ep[t].action] += alpha * (G - Q[ep[t].state, ep[t].action])
    return Q
