# Model-written. Expected: mean-over-all-episodes
# Episodes that miss a state count as a return of 0 for it.
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    table = np.zeros((len(episodes), n_states))
    for row, episode in zip(table, episodes):
        g = 0.0
        for step in episode[::-1]:
            g = step.reward + gamma * g
            row[step.state] = g
    return table.mean(axis=0)
