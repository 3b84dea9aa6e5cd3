# Model-written. Expected: unlisted
# Adds the next reward where the next return belongs.
def discounted_returns(rewards, gamma):
    following = rewards[1:] + [0.0]
    return [r + gamma * nxt for r, nxt in zip(rewards, following)]
