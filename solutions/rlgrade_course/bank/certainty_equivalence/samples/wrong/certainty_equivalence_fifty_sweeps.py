# Model-written. Expected: unlisted
# Fifty sweeps are too few when the model rarely terminates and gamma is high.

import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    groups = {}
    for x in sum(episodes, []):
        groups.setdefault(x.state, []).append(x)
    V = {}
    for _ in range(50):
        V = {
            s: np.mean([x.reward + gamma * V.get(x.next_state, 0) for x in g])
            for s, g in groups.items()
        }
    return V
