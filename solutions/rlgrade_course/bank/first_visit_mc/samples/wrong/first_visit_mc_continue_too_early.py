# Model-written. Expected: revisit-reward-skipped
# A revisit is skipped before G has taken in its step.
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    sums, n = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        path = [step.state for step in episode]
        g = 0.0
        for t, step in reversed(list(enumerate(episode))):
            if path.index(step.state) != t:
                continue
            g = step.reward + gamma * g
            sums[step.state] += g
            n[step.state] += 1
    return sums / np.maximum(n, 1)
