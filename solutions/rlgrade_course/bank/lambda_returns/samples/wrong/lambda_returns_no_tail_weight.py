# Model-written. Expected: lambda-tail-weight
# The full return is weighted like the others, so the weights sum to less than 1.
def lambda_returns(episode, v, gamma, lam):
    out = []
    for t in range(len(episode)):
        total, rewards = 0.0, 0.0
        for k, step in enumerate(episode[t:]):
            rewards += gamma**k * step.reward
            boot = 0 if step.next_state is None else gamma ** (k + 1) * v[step.next_state]
            total += (1 - lam) * lam**k * (rewards + boot)
        out.append(total)
    return out
