# Model-written. Expected: returns-reversed
# The list is built from the end and returned as it is.
def discounted_returns(rewards, gamma):
    returns = []
    running = 0
    for reward in rewards[::-1]:
        running = reward + gamma * running
        returns.append(running)
    reversed(returns)
    return returns
