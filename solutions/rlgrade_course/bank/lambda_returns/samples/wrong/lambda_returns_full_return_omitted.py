# Model-written. Expected: lambda-tail-weight
# The sum over bootstrapped returns is there, but the full return's term is missing.
def lambda_returns(episode, v, gamma, lam):
    T = len(episode)

    def G(t, n):
        rewards = sum(gamma**k * episode[t + k].reward for k in range(n))
        return rewards + (gamma**n * v[episode[t + n].state] if t + n < T else 0)

    return [(1 - lam) * sum(lam ** (n - 1) * G(t, n) for n in range(1, T - t)) for t in range(T)]
