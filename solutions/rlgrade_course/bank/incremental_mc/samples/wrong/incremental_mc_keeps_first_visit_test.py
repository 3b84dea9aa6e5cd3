# Model-written. Expected: first-visit-for-every
# The first-visit test was copied over, so revisits make no update.
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V = v0.copy()
    N = np.zeros(len(V))
    for episode in episodes:
        done = []
        for t, step in enumerate(episode):
            s = step.state
            if s in done:
                continue
            done.append(s)
            G = sum(gamma ** (k - t) * episode[k].reward for k in range(t, len(episode)))
            N[s] += 1
            V[s] += (1 / N[s] if alpha is None else alpha) * (G - V[s])
    return V
