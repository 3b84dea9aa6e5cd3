# Model-written. Expected: mean-of-means
# Averages within each episode first, so visits have unequal weights.
from collections import defaultdict
from statistics import fmean


def every_visit_mc(episodes, n_states, gamma):
    means = defaultdict(list)
    for episode in episodes:
        here = defaultdict(list)
        g = 0.0
        for s, _, r, _ in reversed(episode):
            g = r + gamma * g
            here[s].append(g)
        for s, gs in here.items():
            means[s].append(fmean(gs))
    return {s: fmean(ms) for s, ms in means.items()}
