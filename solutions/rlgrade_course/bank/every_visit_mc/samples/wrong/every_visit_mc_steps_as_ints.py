# Model-written. Expected: rewards-cast-to-int
# States and rewards share one array of integers.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    total, count = np.zeros((2, n_states))
    for episode in episodes:
        g = 0.0
        for state, reward in np.array([(s.state, s.reward) for s in episode], int)[::-1]:
            g = reward + gamma * g
            total[state] += g
            count[state] += 1
    return total / np.maximum(count, 1)
