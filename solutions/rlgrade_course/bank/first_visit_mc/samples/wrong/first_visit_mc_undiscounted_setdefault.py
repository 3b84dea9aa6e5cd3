# Model-written. Expected: gamma-ignored, last-visit
# No discount, and setdefault in a backwards loop keeps the last visit.
from collections import defaultdict

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    samples = defaultdict(list)
    for episode in episodes:
        to_go, first = 0.0, {}
        for step in reversed(episode):
            to_go += step.reward
            first.setdefault(step.state, to_go)
        for s in first:
            samples[s].append(first[s])
    return {s: np.mean(x) for s, x in samples.items()}
