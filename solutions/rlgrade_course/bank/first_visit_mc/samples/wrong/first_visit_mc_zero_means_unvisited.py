# Model-written. Expected: unlisted
# A return of exactly 0 is taken for no visit and left out of the mean.
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    G = np.zeros((len(episodes), n_states))
    for i, episode in enumerate(episodes):
        g = 0.0
        for s, _, r, _ in reversed(episode):
            G[i, s] = g = r + gamma * g
    return G.sum(axis=0) / np.maximum(np.count_nonzero(G, axis=0), 1)
