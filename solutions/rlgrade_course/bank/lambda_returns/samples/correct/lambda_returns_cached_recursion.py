# Model-written. Expected: correct
import functools


def lambda_returns(episode, v, gamma, lam):
    @functools.lru_cache(maxsize=None)
    def G(t):
        step = episode[t]
        if step.next_state is None:
            return step.reward
        return step.reward + gamma * (lam * G(t + 1) + (1 - lam) * v[step.next_state])

    return tuple(G(t) for t in range(len(episode) - 1, -1, -1))[::-1]
