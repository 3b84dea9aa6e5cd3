# Model-written. Expected: correct

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    table = np.full((len(episodes), n_states), np.nan)
    for i, ep in enumerate(episodes):
        s, _, r, _ = zip(*ep)
        for state, t in zip(*np.unique(s, return_index=True)):
            table[i, state] = np.polyval(r[t:][::-1], gamma)
    return np.ma.masked_invalid(table).mean(axis=0).filled(0)
