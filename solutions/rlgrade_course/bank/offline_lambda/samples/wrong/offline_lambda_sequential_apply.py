# Model-written. Expected: batch-online-updates
# Targets are frozen, but the V(s) subtracted from them is not.


def offline_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        G = [x.reward for x in ep]
        for t in range(len(ep) - 2, -1, -1):
            G[t] += gamma * ((1 - lam) * v0[ep[t + 1].state] + lam * G[t + 1])
        for x, g in zip(ep, G):
            v0[x.state] += alpha * (g - v0[x.state])
    return v0
