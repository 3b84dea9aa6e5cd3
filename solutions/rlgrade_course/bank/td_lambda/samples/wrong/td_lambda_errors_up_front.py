# Model-written. Expected: td-frozen-values
# The TD errors all come from the values at the episode's start.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for ep in episodes:
        errors = [r + (0 if t is None else gamma * V[t]) - V[s] for s, _, r, t in ep]
        e = np.zeros(V.size)
        for step, delta in zip(ep, errors):
            e *= gamma * lam
            e[step.state] += 1
            V += alpha * delta * e
    return V
