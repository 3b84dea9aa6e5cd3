# Model-written. Expected: correct
from collections import Counter


def incremental_mc(episodes, v0, gamma, alpha):
    seen = Counter()
    for episode in episodes:
        episode.reverse()
        G = 0.0
        for s, _, r, _ in episode:
            G = r + gamma * G
            seen[s] += 1
            if alpha is None:
                v0[s] += (G - v0[s]) / seen[s]
            else:
                v0[s] = (1 - alpha) * v0[s] + alpha * G
    return v0
