# Model-written. Expected: termination-renormalised
# Rows of P are divided by their own sum rather than by the visits.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    shape = (n_states, n_actions)
    counts, R, P = np.zeros(shape), np.zeros(shape), np.zeros(shape + (n_states,))
    for step in sum(episodes, []):
        pair = step.state, step.action
        counts[pair] += 1
        R[pair] += (step.reward - R[pair]) / counts[pair]
        if step.next_state is not None:
            P[pair][step.next_state] += 1
    totals = P.sum(axis=2, keepdims=True)
    return counts, np.divide(P, totals, out=P, where=totals > 0), R
