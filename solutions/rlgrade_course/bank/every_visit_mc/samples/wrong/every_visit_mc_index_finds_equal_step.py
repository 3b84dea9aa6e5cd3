# Model-written. Expected: unlisted
# episode.index finds the first equal step, so an identical repeat gets its return.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    total, n = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        for step in episode:
            rest = episode[episode.index(step) :]
            total[step.state] += sum(gamma**k * x.reward for k, x in enumerate(rest))
            n[step.state] += 1
    return total / n.clip(min=1)
