# Model-written. Expected: bootstrap-repeated
# The bootstrap is indented into the loop over rewards.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for episode in episodes:
        T = len(episode)
        for t in range(T):
            G = 0
            for i in range(min(n, T - t)):
                G += gamma**i * episode[t + i].reward
                if t + n < T:
                    G += gamma**n * V[episode[t + n].state]
            s = episode[t].state
            V[s] = V[s] + alpha * (G - V[s])
    return V
