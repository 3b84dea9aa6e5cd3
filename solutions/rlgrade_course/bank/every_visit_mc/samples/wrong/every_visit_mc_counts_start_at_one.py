# Model-written. Expected: count-off-by-one
# Counts start at 1 to avoid 0/0, so the running mean steps by 1/(N+1).
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    mean = np.zeros(n_states)
    n = np.ones(n_states)
    for episode in episodes:
        g = 0.0
        for s, _, r, _ in reversed(episode):
            g = r + gamma * g
            n[s] += 1
            mean[s] += (g - mean[s]) / n[s]
    return mean
