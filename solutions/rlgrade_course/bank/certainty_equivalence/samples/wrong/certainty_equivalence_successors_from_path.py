# Model-written. Expected: truncation-as-terminal
# Successors are read from the following step, so a cut-short episode ends.
from collections import Counter

import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    visits = Counter(step.state for episode in episodes for step in episode)
    M, b = np.eye(n_states), np.zeros(n_states)
    for episode in episodes:
        for t, step in enumerate(episode):
            b[step.state] += step.reward / visits[step.state]
            if t + 1 < len(episode):
                M[step.state, episode[t + 1].state] -= gamma / visits[step.state]
    return np.linalg.solve(M, b)
