# Model-written. Expected: first-visit-ever
# The visited flags are made once for all episodes.
import collections


def first_visit_mc(episodes, n_states, gamma):
    visited = [False] * n_states
    returns = collections.defaultdict(list)
    for ep in episodes:
        for t, x in enumerate(ep):
            if not visited[x.state]:
                visited[x.state] = True
                returns[x.state].append(sum(y.reward * gamma**k for k, y in enumerate(ep[t:])))
    return {s: sum(g) / len(g) for s, g in returns.items()}
