# Model-written. Expected: correct
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    V = np.zeros(n_states, dtype=np.float32)
    N = np.zeros(n_states, dtype=np.float32)
    gamma = np.float32(gamma)
    for episode in episodes:
        G = np.float32(0)
        for s, a, r, s_next in reversed(episode):
            G = np.float32(r) + gamma * G
            N[s] += 1
            V[s] += (G - V[s]) / N[s]
    return V
