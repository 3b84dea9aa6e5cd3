# Model-written. Expected: revisit-reward-skipped
# The continue comes before the return is updated.

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    total, n = np.zeros((2, n_states))
    for ep in episodes:
        path, g = [x.state for x in ep], 0
        for t, x in reversed(list(enumerate(ep))):
            if x.state in path[:t]:
                continue
            g = x.reward + gamma * g
            total[x.state] += g
            n[x.state] += 1
    return total / np.maximum(n, 1)
