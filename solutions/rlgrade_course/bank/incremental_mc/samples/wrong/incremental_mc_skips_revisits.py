# Model-written. Expected: first-visit-for-every
# Only each state's first visit in an episode is used.

import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    n = np.zeros(len(v0))
    for ep in episodes:
        path = [x.state for x in ep]
        for s in set(path):
            g = sum(gamma**k * x.reward for k, x in enumerate(ep[path.index(s) :]))
            n[s] += 1
            v0[s] += (1 / n[s] if alpha is None else alpha) * (g - v0[s])
    return v0
