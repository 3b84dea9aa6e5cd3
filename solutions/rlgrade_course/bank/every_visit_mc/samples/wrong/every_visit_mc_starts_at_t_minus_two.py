# Model-written. Expected: last-step-dropped
# The loop starts at T - 2, as if the last entry were the terminal state.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    V, N = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        T = len(episode)
        G = 0
        for t in range(T - 2, -1, -1):
            S_t, A_t, R_t, _ = episode[t]
            G = gamma * G + R_t
            N[S_t] += 1
            V[S_t] += (G - V[S_t]) / N[S_t]
    return V
