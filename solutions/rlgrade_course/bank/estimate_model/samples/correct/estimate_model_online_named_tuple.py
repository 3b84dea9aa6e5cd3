# Model-written. Expected: correct
import collections

import numpy as np


Model = collections.namedtuple("Model", "counts P R")


def estimate_model(episodes, n_states, n_actions):
    shape = (n_states, n_actions)
    m = Model(
        np.zeros(shape, np.int32),
        np.zeros(shape + (n_states,), np.float32),
        np.zeros(shape, np.float32),
    )
    for ep in episodes:
        for s, a, r, s2 in ep:
            m.counts[s, a] += 1
            hot = np.array([j == s2 for j in range(n_states)], dtype=np.float32)
            m.P[s, a] += (hot - m.P[s, a]) / m.counts[s, a]
            m.R[s, a] += (r - m.R[s, a]) / m.counts[s, a]
    return m
