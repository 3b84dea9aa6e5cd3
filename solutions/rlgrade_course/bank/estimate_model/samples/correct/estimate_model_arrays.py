# Model-written. Expected: correct
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    counts = np.zeros((n_states, n_actions), dtype=int)
    P = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for episode in episodes:
        for s, a, r, s2 in episode:
            counts[s, a] += 1
            R[s, a] += r
            if s2 is not None:
                P[s, a, s2] += 1
    seen = counts > 0
    P[seen] /= counts[seen][:, None]
    R[seen] /= counts[seen]
    return counts, P, R
