# Model-written. Expected: prefix-by-episode-number
# The first-visit test slices by i, the episode's number.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    Q, N = np.zeros((n_states, n_actions)), np.zeros((n_states, n_actions))
    for i, episode in enumerate(episodes):
        pairs = [(x.state, x.action) for x in episode]
        G = 0
        for t in reversed(range(len(episode))):
            G = gamma * G + episode[t].reward
            if pairs[t] not in pairs[:i]:
                N[pairs[t]] += 1
                Q[pairs[t]] += (G - Q[pairs[t]]) / N[pairs[t]]
    return Q
