# Model-written. Expected: unlisted
# Returns are kept in a set, so equal ones count once.
import collections


def every_visit_mc(episodes, n_states, gamma):
    returns = collections.defaultdict(set)
    for ep in episodes:
        g = 0.0
        for x in reversed(ep):
            g = x.reward + gamma * g
            returns[x.state].add(g)
    return {s: sum(g) / len(g) for s, g in returns.items()}
