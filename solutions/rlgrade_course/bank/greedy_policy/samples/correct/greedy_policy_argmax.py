# Model-written. Expected: correct
import numpy as np


def greedy_policy(q):
    return np.argmax(q, axis=1)
