# Model-written. Expected: prefix-by-episode-number
# The prefix is cut at i rather than t.

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    returns = [[] for _ in range(n_states)]
    for i, ep in enumerate(episodes):
        G = 0
        for t in range(len(ep) - 1, -1, -1):
            G = gamma * G + ep[t].reward
            if ep[t].state not in [x.state for x in ep[:i]]:
                returns[ep[t].state].append(G)
    return [np.mean(x) if x else 0 for x in returns]
