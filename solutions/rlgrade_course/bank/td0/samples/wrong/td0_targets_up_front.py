# Model-written. Expected: td-frozen-values
# All targets of an episode are worked out before any update.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    v = np.array(v0)
    n = np.zeros(len(v))
    for ep in episodes:
        targets = [r if nxt is None else r + gamma * v[nxt] for _, _, r, nxt in ep]
        for (s, *_), target in zip(ep, targets):
            n[s] += 1
            v[s] += (1 / n[s] if alpha is None else alpha) * (target - v[s])
    return v
