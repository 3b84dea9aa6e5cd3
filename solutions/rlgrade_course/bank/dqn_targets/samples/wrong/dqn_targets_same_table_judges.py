# Model-written. Expected: same-table-judges
# `double` is never read.


def dqn_targets(rewards, terminated, next_online, next_target, gamma, double):
    targets = []
    for r, ended, online, target in zip(rewards, terminated, next_online, next_target):
        value = max(target)
        targets.append(r if ended else r + gamma * value)
    return targets
