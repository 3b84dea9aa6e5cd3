# Model-written. Expected: correct
import numpy as np


def returns_of(episode, gamma):
    g = np.zeros(len(episode) + 1)
    for t in range(len(episode))[::-1]:
        g[t] = episode[t].reward + gamma * g[t + 1]
    return g[:-1]


def every_visit_mc(episodes, n_states, gamma):
    if not episodes:
        return np.zeros(n_states)
    s = np.array([step.state for ep in episodes for step in ep])
    g = np.concatenate([returns_of(ep, gamma) for ep in episodes])
    return np.bincount(s, g, n_states) / np.bincount(s, minlength=n_states).clip(1)
