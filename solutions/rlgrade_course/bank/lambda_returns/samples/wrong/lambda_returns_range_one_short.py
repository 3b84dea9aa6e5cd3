# Model-written. Expected: last-step-dropped
# The last step is cut off, and the one before it taken for the end.


def lambda_returns(episode, v, gamma, lam):
    found = []
    for step in reversed(episode[:-1]):
        after = (1 - lam) * v[step.next_state] + lam * found[0] if found else 0.0
        found.insert(0, step.reward + gamma * after)
    return found
