# Model-written. Expected: correct
# As with gather: a float32 column.

import numpy as np


def dqn_targets(rewards, terminated, next_online, next_target, gamma, double):
    best = (next_online if double else next_target).argmax(axis=1, keepdims=True)
    values = np.take_along_axis(next_target, best, axis=1).astype(np.float32)
    return rewards[:, None] + gamma * (1 - terminated[:, None]) * values
