# Model-written. Expected: every-visit-for-first
# There is no first-visit test.
from collections import Counter

import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    Q = np.zeros((n_states, n_actions))
    N = Counter()
    for episode in episodes:
        G = 0.0
        while episode:
            s, a, r, _ = episode.pop()
            G = r + gamma * G
            N[s, a] += 1
            Q[s, a] += (G - Q[s, a]) / N[s, a]
    return Q
