# Model-written. Expected: unvisited-nan
# np.mean of an unvisited state's empty list is nan.
import numpy as np


def return_from(episode, t, gamma):
    return sum(gamma**k * step.reward for k, step in enumerate(episode[t:]))


def first_visit_mc(episodes, n_states, gamma):
    paths = [[step.state for step in ep] for ep in episodes]
    return [
        np.mean([return_from(ep, p.index(s), gamma) for ep, p in zip(episodes, paths) if s in p])
        for s in range(n_states)
    ]
