# Model-written. Expected: unlisted
# A best value of exactly 0 is taken for none yet.
import numpy as np


def greedy_policy(q):
    policy = {}
    for s in range(len(q)):
        top = None
        for a in range(len(q[s])):
            if q[s][a] > (top or -np.inf):
                top, policy[s] = q[s][a], a
    return policy
