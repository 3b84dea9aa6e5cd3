# Model-written. Expected: unlisted
# A return of exactly 0 is taken to mean that the state was not visited.

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    G = np.zeros((n_states, len(episodes)))
    for i, ep in enumerate(episodes):
        g = 0
        for s, _, r, _ in reversed(ep):
            g = r + gamma * g
            G[s, i] = g
    return G.sum(1) / np.count_nonzero(G, axis=1).clip(1)
