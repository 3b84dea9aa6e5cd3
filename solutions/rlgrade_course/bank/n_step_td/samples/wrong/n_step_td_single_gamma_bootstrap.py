# Model-written. Expected: bootstrap-discount
# The bootstrap is multiplied by gamma, not gamma**n.
import numpy as np


def n_step_td(episodes, v0, gamma, alpha, n):
    V = np.copy(v0)
    for ep in episodes:
        states, _, rewards, _ = zip(*ep)
        for t, s in enumerate(states):
            chunk = rewards[t : t + n]
            target = np.dot(chunk, gamma ** np.arange(len(chunk)))
            if t + n < len(states):
                target += gamma * V[states[t + n]]
            V[s] += alpha * (target - V[s])
    return V
