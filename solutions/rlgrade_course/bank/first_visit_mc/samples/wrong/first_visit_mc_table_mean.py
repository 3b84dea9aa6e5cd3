# Model-written. Expected: mean-over-all-episodes
# Episodes that miss a state count as a return of 0.

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    table = np.zeros((len(episodes), n_states))
    for row, ep in zip(table, episodes):
        g = 0
        for x in ep[::-1]:
            row[x.state] = g = x.reward + gamma * g
    return table.mean(0)
