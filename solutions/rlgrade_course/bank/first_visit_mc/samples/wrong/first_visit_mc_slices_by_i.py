# Model-written. Expected: prefix-by-episode-number
# The prefix is cut at i, the episode's number, rather than at t.
from collections import defaultdict

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    returns = defaultdict(list)
    for i, episode in enumerate(episodes):
        states = [x[0] for x in episode]
        G = 0.0
        for t in range(len(episode) - 1, -1, -1):
            G = gamma * G + episode[t][2]
            if states[t] not in states[:i]:
                returns[states[t]].append(G)
    return np.array([np.mean(returns[s]) if returns[s] else 0.0 for s in range(n_states)])
