# Model-written. Expected: correct
import collections


def estimate_model(episodes, n_states, n_actions):
    steps = [x for ep in episodes for x in ep]
    counts = collections.Counter(x[:2] for x in steps)
    P, R = collections.defaultdict(float), collections.defaultdict(float)
    for s, a, r, s2 in steps:
        R[s, a] += r / counts[s, a]
        if s2 is not None:
            P[s, a, s2] += 1 / counts[s, a]
    return counts, P, R
