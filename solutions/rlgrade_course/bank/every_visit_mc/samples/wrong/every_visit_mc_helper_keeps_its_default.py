# Model-written. Expected: gamma-hard-coded
# The helper is not given gamma.
import numpy as np


def value_of(steps, gamma=0.9):
    return sum(gamma**k * step.reward for k, step in enumerate(steps))


def every_visit_mc(episodes, n_states, gamma):
    seen = [[] for _ in range(n_states)]
    for episode in episodes:
        for t, step in enumerate(episode):
            seen[step.state].append(value_of(episode[t:]))
    return [np.mean(each) if each else 0.0 for each in seen]
