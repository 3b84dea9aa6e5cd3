# Model-written. Expected: tables-shared
# Both names are one array.

import numpy as np


def double_q_learning(episodes, q0, gamma, alpha, rng):
    Q1 = Q2 = q0.copy()
    for episode in episodes:
        for s, a, r, s2 in episode:
            if np.random.rand() < 0.5:
                after = 0 if s2 is None else Q2[s2, np.argmax(Q1[s2])]
                Q1[s, a] += alpha * (r + gamma * after - Q1[s, a])
            else:
                after = 0 if s2 is None else Q1[s2, np.argmax(Q2[s2])]
                Q2[s, a] += alpha * (r + gamma * after - Q2[s, a])
    return Q1, Q2
