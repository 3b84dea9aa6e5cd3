# Model-written. Expected: correct

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    total, visits = np.zeros((2, n_states))
    for ep in episodes:
        credit = np.zeros(n_states)
        for s, _, r, _ in ep:
            visits[s] += 1
            credit[s] += 1
            total += r * credit
            credit *= gamma
    return np.divide(total, visits, out=np.zeros(n_states), where=visits > 0)
