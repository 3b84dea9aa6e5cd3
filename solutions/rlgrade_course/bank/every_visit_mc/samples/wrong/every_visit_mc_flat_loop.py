# Model-written. Expected: return-leaks-across-episodes
# G is set to 0 only once.

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    S, N, G = np.zeros(n_states), np.zeros(n_states), 0
    for episode in episodes:
        for step in episode[::-1]:
            G = step.reward + gamma * G
            S[step.state] += G
            N[step.state] += 1
    return S / np.where(N, N, 1)
