# Model-written. Expected: gamma-ignored, first-visit-for-every
# Uses only first visits, with undiscounted returns.
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    data = []
    for episode in episodes:
        states, _, rewards, _ = zip(*episode)
        data += [(s, sum(rewards[states.index(s) :])) for s in set(states)]
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        delta = np.zeros(n_states)
        for s, G in data:
            delta[s] += alpha * (G - V[s])
        V += delta
        if np.all(np.abs(delta) < tol):
            break
    return V
