# Model-written. Expected: correct
import itertools

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    states, returns = [], []
    for ep in episodes:
        states += [x.state for x in ep[::-1]]
        returns += itertools.accumulate((x.reward for x in ep[::-1]), lambda g, r: r + gamma * g)
    return np.bincount(states, returns, n_states + 1) / np.bincount(
        states, minlength=n_states + 1
    ).clip(1)
