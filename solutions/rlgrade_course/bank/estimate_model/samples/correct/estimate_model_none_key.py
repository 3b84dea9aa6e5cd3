# Model-written. Expected: correct
from collections import Counter


def estimate_model(episodes, n_states, n_actions):
    groups = {}
    for episode in episodes:
        for step in episode:
            groups.setdefault((step.state, step.action), []).append(step)
    counts, P, R = {}, {}, {}
    for (s, a), steps in groups.items():
        n = len(steps)
        counts[s, a] = n
        R[s, a] = sum(x.reward for x in steps) / n
        # The key None holds the chance of terminating.
        row = {nxt: k / n for nxt, k in Counter(x.next_state for x in steps).items()}
        P.setdefault(s, {})[a] = row
    return counts, P, R
