# Model-written. Expected: correct
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    targets = {}
    for episode in episodes:
        rewards = np.array([x.reward for x in episode])
        for t, x in enumerate(episode):
            g = rewards[t:] @ gamma ** np.arange(len(episode) - t)
            targets.setdefault(x.state, []).append(g)
    v = dict(enumerate(v0))
    for s, gs in targets.items():
        if alpha is None:
            v[s] = np.mean(gs)
        else:
            age = np.arange(len(gs))[::-1]
            v[s] = (1 - alpha) ** len(gs) * v[s] + alpha * np.dot((1 - alpha) ** age, gs)
    return v
