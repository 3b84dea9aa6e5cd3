# Model-written. Expected: terminal-bootstrap
# Termination is recorded as staying in the same state.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    counts = np.zeros((n_states, n_actions), int)
    P = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for episode in episodes:
        for s, a, r, nxt in episode:
            counts[s, a] += 1
            R[s, a] += r
            P[s, a, s if nxt is None else nxt] += 1
    for s, a in zip(*counts.nonzero()):
        P[s, a] /= counts[s, a]
        R[s, a] /= counts[s, a]
    return counts, P, R
