# Model-written. Expected: last-visit
# Walking backwards, the seen-set keeps the last visit.
import collections

import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    data = collections.defaultdict(list)
    for ep in episodes:
        seen, g = set(), 0
        for s, a, r, _ in ep[::-1]:
            g = r + gamma * g
            if (s, a) not in seen:
                data[s, a].append(g)
            seen.add((s, a))
    return {k: np.mean(g) for k, g in data.items()}
