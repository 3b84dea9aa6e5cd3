# Model-written. Expected: discount-from-episode-start, unvisited-nan
# Discounts by the position in the episode, and divides by counts of 0.
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    total = np.zeros(n_states)
    count = np.zeros(n_states)
    for episode in episodes:
        weighted = [gamma**t * step.reward for t, step in enumerate(episode)]
        states, firsts = np.unique([step.state for step in episode], return_index=True)
        for s, t in zip(states, firsts):
            total[s] += sum(weighted[t:])
            count[s] += 1
    return total / count
