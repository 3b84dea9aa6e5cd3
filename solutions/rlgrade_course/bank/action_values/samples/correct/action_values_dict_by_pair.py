# Model-written. Expected: correct
import numpy as np


def action_values(P, R, v, gamma):
    return {(s, a): R[s, a] + gamma * np.dot(P[s, a], v) for s, a in np.ndindex(R.shape)}
