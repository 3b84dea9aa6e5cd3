# Model-written. Expected: mean-of-means
# Each episode's returns are averaged first, so visits do not count equally.

import numpy as np


def every_visit_mc(episodes, n_states, gamma):
    means = [[] for _ in range(n_states)]
    for ep in episodes:
        g = np.array([np.polyval([x.reward for x in ep[t:]][::-1], gamma) for t in range(len(ep))])
        states = np.array([x.state for x in ep])
        for s in set(states):
            means[s].append(g[states == s].mean())
    return [np.mean(m or 0) for m in means]
