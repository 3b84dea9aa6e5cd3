# Model-written. Expected: unlisted
# Fancy-index += applies only one of the repeated indices, while all are counted.

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    total, n = np.zeros((2, n_states))
    for ep in episodes:
        s, _, r, _ = map(list, zip(*ep))
        for t in range(len(r) - 2, -1, -1):
            r[t] += gamma * r[t + 1]
        total[s] += r
        n += np.bincount(s, minlength=n_states)
    return total / n.clip(1)
