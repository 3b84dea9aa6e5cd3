# Model-written. Expected: unlisted
# The summed increments are never cleared, so earlier episodes are applied again.
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    pending = np.zeros(len(V))
    for episode in episodes:
        G = 0
        for s, _, r, nxt in reversed(episode):
            G = r if nxt is None else r + gamma * (V[nxt] + lam * (G - V[nxt]))
            pending[s] += alpha * (G - V[s])
        V += pending
    return V
