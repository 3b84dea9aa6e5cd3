# Model-written. Expected: actions-weighted-evenly
# Averages P and R over all actions, seen or not.
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    N = np.zeros((n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for episode in episodes:
        for s, a, r, s2 in episode:
            N[s, a] += 1
            R[s, a] += r
            if s2 is not None:
                P[s, a, s2] += 1
    N = np.maximum(N, 1)
    P_pi = (P / N[:, :, None]).mean(axis=1)
    R_pi = (R / N).mean(axis=1)
    return np.linalg.inv(np.identity(n_states) - gamma * P_pi) @ R_pi
