# Model-written. Expected: unvisited-nan
# Unvisited pairs come out as 0/0.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    sums, visits = np.zeros((2, n_states, n_actions))
    for ep in episodes:
        first, G = {}, 0
        for step in ep[::-1]:
            first[step.state, step.action] = G = step.reward + gamma * G
        for key in first:
            sums[key] += first[key]
            visits[key] += 1
    return sums / visits
