# Model-written. Expected: correct
def discounted_returns(rewards, gamma):
    """Solve each half, then add what the second half is worth to the first."""
    if len(rewards) <= 1:
        return tuple(rewards)
    mid = len(rewards) // 2
    left = discounted_returns(rewards[:mid], gamma)
    right = discounted_returns(rewards[mid:], gamma)
    return tuple(g + gamma ** (mid - t) * right[0] for t, g in enumerate(left)) + right
