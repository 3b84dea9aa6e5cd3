# Model-written. Expected: correct
def partial_return(episode, v, gamma, t, n):
    G = sum(gamma**k * episode[t + k].reward for k in range(n))
    if t + n < len(episode):
        G += gamma**n * v[episode[t + n].state]
    return G


def lambda_returns(episode, v, gamma, lam):
    T = len(episode)
    result = []
    for t in range(T):
        mix = sum(lam ** (n - 1) * partial_return(episode, v, gamma, t, n) for n in range(1, T - t))
        result.append(
            (1 - lam) * mix + lam ** (T - t - 1) * partial_return(episode, v, gamma, t, T - t)
        )
    return result
