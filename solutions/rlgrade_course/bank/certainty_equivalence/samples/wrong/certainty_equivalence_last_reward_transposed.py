# Model-written. Expected: reward-not-mean, transition-transposed
# R keeps each pair's last reward, and P is filled as [s', s].
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    N, R = np.zeros((n_states, n_actions)), np.zeros((n_states, n_actions))
    flow = np.zeros((n_states, n_states))
    for episode in episodes:
        for s, a, r, s2 in episode:
            N[s, a] += 1
            R[s, a] = r
            if s2 is not None:
                flow[s2, s] += 1
    n = N.sum(axis=1).clip(1)
    return np.linalg.solve(np.eye(n_states) - gamma * flow / n, (N * R).sum(axis=1) / n)
