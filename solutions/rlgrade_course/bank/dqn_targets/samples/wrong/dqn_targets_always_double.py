# Model-written. Expected: always-double
# The online network always picks.

import numpy as np


def dqn_targets(rewards, terminated, next_online, next_target, gamma, double):
    targets = []
    for r, ended, online, target in zip(rewards, terminated, next_online, next_target):
        value = target[np.argmax(online)]
        targets.append(r if ended else r + gamma * value)
    return targets
