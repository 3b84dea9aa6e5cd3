# Model-written. Expected: counts-reset
# The helper makes a new Counter for each episode.
from collections import Counter


def learn(v, episode, gamma, alpha):
    n = Counter()
    for t, step in enumerate(episode):
        g = sum(gamma**k * x.reward for k, x in enumerate(episode[t:]))
        n[step.state] += 1
        rate = alpha if alpha is not None else 1 / n[step.state]
        v[step.state] += rate * (g - v[step.state])


def incremental_mc(episodes, v0, gamma, alpha):
    for episode in episodes:
        learn(v0, episode, gamma, alpha)
    return v0
