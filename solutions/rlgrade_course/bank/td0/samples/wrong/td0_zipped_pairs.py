# Model-written. Expected: last-step-dropped
# Pairing each step with the next loses the final one.
import collections


def td0(episodes, v0, gamma, alpha):
    n = collections.Counter()
    for ep in episodes:
        for now, then in zip(ep, ep[1:]):
            n[now.state] += 1
            a = 1 / n[now.state] if alpha is None else alpha
            v0[now.state] += a * (now.reward + gamma * v0[then.state] - v0[now.state])
    return v0
