# Model-written. Expected: termination-renormalised
# The next value is averaged over the steps that did not terminate.
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    N = np.zeros((n_states, n_actions))
    T = np.zeros((n_states, n_actions, n_states))
    paid = np.zeros(n_states)
    for episode in episodes:
        for s, a, r, nxt in episode:
            N[s, a] += 1
            paid[s] += r
            if nxt is not None:
                T[s, a, nxt] += 1
    T /= np.maximum(T.sum(2, keepdims=True), 1)
    visits = np.maximum(N.sum(1), 1)
    P = (N[:, :, None] * T).sum(1) / visits[:, None]
    V = np.zeros(n_states)
    for _ in range(1000):
        V = paid / visits + gamma * P @ V
    return V
