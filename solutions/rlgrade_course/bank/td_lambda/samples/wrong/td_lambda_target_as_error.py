# Model-written. Expected: old-value-not-subtracted
# The TD error lacks - V(s).
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    for episode in episodes:
        trace = np.zeros_like(v0)
        for step in episode:
            trace *= lam * gamma
            trace[step.state] += 1
            delta = step.reward
            if step.next_state is not None:
                delta += gamma * v0[step.next_state]
            v0 += alpha * delta * trace
    return v0
