# Model-written. Expected: unlisted
# The running mean of P is not shrunk by a terminating step.

import numpy as np


def estimate_model(episodes, n_states, n_actions):
    N, R = np.zeros((2, n_states, n_actions))
    P = np.zeros(N.shape + (n_states,))
    for s, a, r, j in sum(episodes, []):
        N[s, a] += 1
        R[s, a] += (r - R[s, a]) / N[s, a]
        if j is not None:
            P[s, a] += (np.eye(n_states)[j] - P[s, a]) / N[s, a]
    return N, P, R
