# Model-written. Expected: first-step-skipped, unvisited-nan
# The range stops before t = 0, and empty counts are divided by.

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    total, count = np.zeros((2, n_states))
    for ep in episodes:
        G = 0
        for t in range(len(ep) - 1, 0, -1):
            G = G * gamma + ep[t][2]
            total[ep[t][0]] += G
            count[ep[t][0]] += 1
    return total / count
