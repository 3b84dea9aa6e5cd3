# Model-written. Expected: gamma-ignored, last-visit
# Rewards are summed plainly, and later visits overwrite earlier ones.

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    V, N = np.zeros(n_states), np.zeros(n_states)
    for ep in episodes:
        for s, t in {x.state: t for t, x in enumerate(ep)}.items():
            N[s] += 1
            V[s] += (sum(x.reward for x in ep[t:]) - V[s]) / N[s]
    return V
