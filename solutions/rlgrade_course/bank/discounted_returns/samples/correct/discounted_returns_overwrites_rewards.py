# Model-written. Expected: correct


def discounted_returns(rewards, gamma):
    for i in range(-2, -len(rewards) - 1, -1):
        rewards[i] += gamma * rewards[i + 1]
    return rewards
