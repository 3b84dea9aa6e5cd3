# Model-written. Expected: correct
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    total, n = np.zeros((2, n_states))
    for ep in episodes:
        states, _, rewards, _ = zip(*ep)
        seen, first = np.unique(states, return_index=True)
        total[seen] += [np.polyval(rewards[t:][::-1], gamma) for t in first]
        n[seen] += 1
    return np.nan_to_num(total / n)
