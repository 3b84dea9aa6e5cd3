# Model-written. Expected: transition-transposed
# Multiplies the inverse by r from the left, which transposes P.
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    steps = [x for ep in episodes for x in ep]
    n = np.bincount([x.state for x in steps], minlength=n_states)
    P, r = np.zeros((n_states, n_states)), np.zeros(n_states)
    for x in steps:
        r[x.state] += x.reward / n[x.state]
        if x.next_state is not None:
            P[x.state, x.next_state] += 1 / n[x.state]
    return r @ np.linalg.inv(np.eye(n_states) - gamma * P)
