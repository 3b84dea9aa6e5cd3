# Model-written. Expected: reward-not-mean
# R keeps the last reward seen.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    N = np.zeros((n_states, n_actions))
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for episode in episodes:
        for s, a, r, s2 in episode:
            N[s][a] += 1
            R[s][a] = r
            if s2 is not None:
                T[s][a][s2] += 1
    return N, T / np.maximum(N, 1)[:, :, np.newaxis], R
