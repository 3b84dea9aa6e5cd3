# Model-written. Expected: correct
# One step at a time.

import numpy as np


def dqn_targets(rewards, terminated, next_online, next_target, gamma, double):
    targets = []
    for r, ended, online, target in zip(rewards, terminated, next_online, next_target):
        value = target[np.argmax(online)] if double else max(target)
        targets.append(r if ended else r + gamma * value)
    return targets
