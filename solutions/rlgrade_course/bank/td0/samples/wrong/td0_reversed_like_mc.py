# Model-written. Expected: td-backwards
# Keeps the backwards loop of Monte Carlo.
from collections import Counter


def td0(episodes, v0, gamma, alpha):
    V = dict(enumerate(v0))
    N = Counter()
    for episode in episodes:
        for s, _, r, s2 in reversed(episode):
            N[s] += 1
            step_size = 1 / N[s] if alpha is None else alpha
            V[s] += step_size * (r + gamma * V.get(s2, 0.0) - V[s])
    return V
