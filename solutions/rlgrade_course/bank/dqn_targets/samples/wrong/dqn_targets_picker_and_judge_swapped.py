# Model-written. Expected: picker-and-judge-swapped
# The networks have each other's roles.

import numpy as np


def dqn_targets(rewards, terminated, next_online, next_target, gamma, double):
    targets = []
    for r, ended, online, target in zip(rewards, terminated, next_online, next_target):
        value = online[np.argmax(target)] if double else max(target)
        targets.append(r if ended else r + gamma * value)
    return targets
