# Model-written. Expected: unlisted
# It makes at most 1,000 sweeps, whatever it is told.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    values = np.zeros(n_states)
    for _ in range(min(max_sweeps, 1000)):
        total = np.zeros(n_states)
        for s, _, r, s2 in (step for episode in episodes for step in episode):
            total[s] += r - values[s] + (0 if s2 is None else gamma * values[s2])
        values += alpha * total
        if alpha * abs(total).max() < tol:
            break
    return values
