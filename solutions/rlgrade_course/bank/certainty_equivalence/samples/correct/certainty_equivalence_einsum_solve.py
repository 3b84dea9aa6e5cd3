# Model-written. Expected: correct
import numpy as np


def fit(episodes, S, A):
    N, T, R = np.zeros((S, A)), np.zeros((S, A, S + 1)), np.zeros((S, A))
    for ep in episodes:
        for s, a, r, s2 in ep:
            N[s, a] += 1
            R[s, a] += r
            T[s, a, S if s2 is None else s2] += 1
    d = np.where(N == 0, 1, N)
    return N, T[:, :, :S] / d[:, :, None], R / d


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    N, P, R = fit(episodes, n_states, n_actions)
    pi = N / np.maximum(N.sum(1, keepdims=True), 1)
    P_pi = np.einsum("sa,sat->st", pi, P)
    return np.linalg.solve(np.eye(n_states) - gamma * P_pi, (pi * R).sum(1))
