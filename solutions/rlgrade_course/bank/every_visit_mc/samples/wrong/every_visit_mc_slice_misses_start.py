# Model-written. Expected: first-step-skipped
# The slice [:0:-1] leaves out t = 0.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    stats = np.zeros((n_states, 2))
    for ep in episodes:
        g = 0.0
        for step in ep[:0:-1]:
            g = step.reward + gamma * g
            stats[step.state] += (g, 1)
    return [total / n if n else 0.0 for total, n in stats]
