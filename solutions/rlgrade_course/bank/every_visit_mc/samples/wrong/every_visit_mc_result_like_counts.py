# Model-written. Expected: integer-array
# The result is zeros_like the int counts, so the means are truncated.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    counts = np.zeros(n_states, dtype=int)
    totals = np.zeros(n_states)
    for episode in episodes:
        g = 0.0
        for step in reversed(episode):
            g = step.reward + gamma * g
            counts[step.state] += 1
            totals[step.state] += g
    V = np.zeros_like(counts)
    for s in np.flatnonzero(counts):
        V[s] = totals[s] / counts[s]
    return V
