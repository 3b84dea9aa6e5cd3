# Model-written. Expected: correct
def discounted_returns(rewards, gamma):
    out = []
    g = 0
    for r in reversed(rewards):
        g = r + gamma * g
        out.insert(0, g)
    return out
