# Model-written. Expected: bootstrap-discount
# The bootstrap is discounted once.

import numpy as np


def n_step_td(episodes, v0, gamma, alpha, n):
    for ep in episodes:
        for t, x in enumerate(ep):
            g = np.polyval([y.reward for y in ep[t : t + n]][::-1], gamma)
            if t + n < len(ep):
                g += gamma * v0[ep[t + n].state]
            v0[x.state] += alpha * (g - v0[x.state])
    return v0
