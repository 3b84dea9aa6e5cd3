# Model-written. Expected: gamma-ignored
# The recursion leaves gamma out.
def lambda_returns(episode, v, gamma, lam):
    head, *rest = episode
    if not rest:
        return [head.reward]
    later = lambda_returns(rest, v, gamma, lam)
    return [head.reward + (1 - lam) * v[head.next_state] + lam * later[0]] + later
