# Model-written. Expected: discount-from-episode-start
# Reward k is discounted by gamma**k, whatever t is.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.tolist()
    for ep in episodes:
        for t, (s, _, _, _) in enumerate(ep):
            G = 0.0
            for k in range(t, min(t + n, len(ep))):
                G += pow(gamma, k) * ep[k][2]
            if t + n < len(ep):
                G += pow(gamma, n) * V[ep[t + n][0]]
            V[s] += alpha * (G - V[s])
    return V
