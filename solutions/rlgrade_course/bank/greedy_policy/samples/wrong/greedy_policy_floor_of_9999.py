# Model-written. Expected: unlisted
# The search starts from -9999, and finds nothing below it.
import numpy as np


def greedy_policy(q):
    return [max(0, int(np.argmax([-9999, *row])) - 1) for row in q]
