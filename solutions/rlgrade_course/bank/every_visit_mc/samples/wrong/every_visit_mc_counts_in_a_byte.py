# Model-written. Expected: unlisted
# The counts overflow at 256.
import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    totals, counts = np.zeros(n_states), np.zeros(n_states, np.uint8)
    for episode in episodes:
        g = 0.0
        for s, _, r, _ in reversed(episode):
            g = r + gamma * g
            totals[s] += g
            counts[s : s + 1] += 1
    return totals / np.maximum(counts, 1)
