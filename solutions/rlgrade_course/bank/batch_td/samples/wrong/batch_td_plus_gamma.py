# Model-written. Expected: gamma-added
# gamma is added to the next value.

import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    for k in range(max_sweeps):
        new = V.copy()
        for x in sum(episodes, []):
            target = x.reward if x.next_state is None else x.reward + gamma + V[x.next_state]
            new[x.state] += alpha * (target - V[x.state])
        V, gap = new, max(abs(new - V))
        if gap < tol:
            break
    return V
