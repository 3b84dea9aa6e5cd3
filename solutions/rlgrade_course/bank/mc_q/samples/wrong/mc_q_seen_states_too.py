# Model-written. Expected: first-visit-by-state
# First visits are judged by state.

import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    Q, N = np.zeros((2, n_states, n_actions))
    for ep in episodes:
        path = [x.state for x in ep]
        for t in map(path.index, set(path)):
            N[ep[t][:2]] += 1
            Q[ep[t][:2]] += sum(gamma**k * x.reward for k, x in enumerate(ep[t:]))
    return Q / N.clip(1)
