# Model-written. Expected: zeros-filled
# The guard against 0/0 changes counts itself, so unvisited pairs report 1 visit.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    counts, R = np.zeros((2, n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    for ep in episodes:
        for s, a, r, nxt in ep:
            counts[s, a] += 1
            R[s, a] += r
            if nxt is not None:
                P[s, a, nxt] += 1
    counts[counts == 0] = 1
    return counts, P / counts[..., None], R / counts
