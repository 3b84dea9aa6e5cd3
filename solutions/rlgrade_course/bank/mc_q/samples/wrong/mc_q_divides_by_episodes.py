# Model-written. Expected: mean-over-all-episodes
# Divides by the number of episodes, whether or not they visit the pair.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    table = np.zeros((len(episodes), n_states, n_actions))
    for i, episode in enumerate(episodes):
        G = 0.0
        for s, a, r, _ in reversed(episode):
            G = r + gamma * G
            table[i, s, a] = G
    return table.mean(axis=0)
