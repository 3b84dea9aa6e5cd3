# Model-written. Expected: last-visit
# Going backwards with a seen-set keeps each pair's last visit.
from collections import defaultdict


def mc_q(episodes, n_states, n_actions, gamma):
    returns = defaultdict(list)
    for episode in episodes:
        G, visited = 0, set()
        for s, a, r, _ in reversed(episode):
            G = gamma * G + r
            if (s, a) not in visited:
                visited.add((s, a))
                returns[s, a].append(G)
    return {k: sum(g) / len(g) for k, g in returns.items()}
