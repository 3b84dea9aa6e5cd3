# Model-written. Expected: termination-renormalised
# P is divided by its own row sums.
import itertools

import numpy as np


def estimate_model(episodes, n_states, n_actions):
    N, R = np.zeros((2, n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    for s, a, r, j in itertools.chain(*episodes):
        N[s, a] += 1
        R[s, a] += r
        if j is not None:
            P[s, a, j] += 1
    return N, P / P.sum(2, keepdims=True).clip(1), R / N.clip(1)
