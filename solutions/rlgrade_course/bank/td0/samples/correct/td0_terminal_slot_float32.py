# Model-written. Expected: correct

import numpy as np


def td0(episodes, v0, gamma, alpha):
    v = np.append(v0, 0).astype(np.float32)
    n = np.ones_like(v)
    for ep in episodes:
        for x in ep:
            j = -1 if x.next_state is None else x.next_state
            error = x.reward + gamma * v[j] - v[x.state]
            v[x.state] += error / n[x.state] if alpha is None else alpha * error
            n[x.state] += 1
    return v
