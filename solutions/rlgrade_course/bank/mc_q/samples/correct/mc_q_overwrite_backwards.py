# Model-written. Expected: correct
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    total, count = np.zeros((2, n_states, n_actions))
    for episode in episodes:
        G, first = 0.0, {}
        episode.reverse()
        for s, a, r, _ in episode:
            G = r + gamma * G
            first[s, a] = G  # an earlier visit overwrites a later one
        for pair, G in first.items():
            total[pair] += G
            count[pair] += 1
    return total / np.maximum(count, 1)
