# Model-written. Expected: returns-reversed
# The list is built backwards and returned as it is.
def lambda_returns(episode, v, gamma, lam):
    returns, G = [], 0
    for step in reversed(episode):
        next_value = v[step.next_state] if step.next_state is not None else 0
        G = step.reward + gamma * (lam * G + (1 - lam) * next_value)
        returns.append(G)
    return returns
