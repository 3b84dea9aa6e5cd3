# Model-written. Expected: correct
from collections import defaultdict


def estimate_model(episodes, n_states, n_actions):
    N = defaultdict(lambda: defaultdict(int))
    R = defaultdict(lambda: defaultdict(float))
    P = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for episode in episodes:
        for s, a, r, nxt in episode:
            N[s][a] += 1
            R[s][a] += (r - R[s][a]) / N[s][a]
            if nxt is not None:
                P[s][a][nxt] += 1
    for s in P:
        for a in P[s]:
            for nxt in P[s][a]:
                P[s][a][nxt] /= N[s][a]
    return N, P, R
