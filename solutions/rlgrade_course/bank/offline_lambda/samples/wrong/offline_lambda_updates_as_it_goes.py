# Model-written. Expected: batch-online-updates
# The targets are frozen, but each increment is applied at once, so a revisit sees a changed V(s).
def targets(episode, V, gamma, lam):
    G, out = 0.0, []
    for _, _, r, nxt in reversed(episode):
        G = r if nxt is None else r + gamma * ((1 - lam) * V[nxt] + lam * G)
        out.insert(0, G)
    return out


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for episode in episodes:
        for step, G in zip(episode, targets(episode, V, gamma, lam)):
            V[step.state] += alpha * (G - V[step.state])
    return V
