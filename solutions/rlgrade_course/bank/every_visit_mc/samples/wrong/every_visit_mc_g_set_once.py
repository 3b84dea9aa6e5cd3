# Model-written. Expected: return-leaks-across-episodes
# G is set to 0 before the first episode only.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    S = np.zeros(n_states)
    N = np.zeros(n_states)
    G = 0.0
    for episode in episodes:
        for step in reversed(episode):
            G = step.reward + gamma * G
            S[step.state] += G
            N[step.state] += 1
    return np.divide(S, N, out=np.zeros(n_states), where=N > 0)
