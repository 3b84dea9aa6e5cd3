# Model-written. Expected: return-leaks-across-episodes
# G starts each episode at the previous one's first return.
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V, G = v0.copy(), 0.0
    for episode in episodes:
        dV = np.zeros(len(V))
        for s, _, r, nxt in reversed(episode):
            v_next = 0.0 if nxt is None else V[nxt]
            G = r + gamma * ((1 - lam) * v_next + lam * G)
            dV[s] += G - V[s]
        V += alpha * dV
    return V
