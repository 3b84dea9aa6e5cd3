# Model-written. Expected: terminal-bootstrap
# Termination is coded as -1, which reads the last state's value.

import numpy as np


def td0(episodes, v0, gamma, alpha):
    count = np.zeros_like(v0)
    for ep in episodes:
        for x in ep:
            i, j = x.state, -1 if x.next_state is None else x.next_state
            count[i] += 1
            lr = 1 / count[i] if alpha is None else alpha
            v0[i] += lr * (x.reward + gamma * v0[j] - v0[i])
    return v0
