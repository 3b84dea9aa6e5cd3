# Model-written. Expected: last-visit
# The seen-set is filled from the end of the episode.

import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    returns = {}
    for ep in episodes:
        seen, G = set(), 0
        for s, a, r, _ in reversed(ep):
            G = gamma * G + r
            if s not in seen:
                seen.add(s)
                returns.setdefault(s, []).append(G)
    return {s: np.mean(g) for s, g in returns.items()}
