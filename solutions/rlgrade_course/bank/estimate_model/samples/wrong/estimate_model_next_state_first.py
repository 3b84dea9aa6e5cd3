# Model-written. Expected: transition-transposed
# P is indexed as it is read aloud, P(s' given s, a), with s' first.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    counts = np.zeros((n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    steps = [step for episode in episodes for step in episode]
    for s, a, _, _ in steps:
        counts[s, a] += 1
    for s, a, r, s_next in steps:
        R[s, a] += r / counts[s, a]
        if s_next is not None:
            P[s_next, a, s] += 1 / counts[s, a]
    return counts, P, R
