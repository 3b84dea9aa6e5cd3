# Model-written. Expected: greedy-step-incomplete
# The actions maximise the next state's value and leave out the reward.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        W = np.amax(R + gamma * P @ V, axis=1)
        V, gap = W, np.amax(abs(W - V))
        if gap < tol:
            break
    return V, np.argmax(P @ V, axis=1)
