# Model-written. Expected: first-visit-ever
# One seen-set serves all episodes.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    returns = [[[] for _ in range(n_actions)] for _ in range(n_states)]
    seen = set()
    for episode in episodes:
        for t, step in enumerate(episode):
            if step[:2] in seen:
                continue
            seen.add(step[:2])
            G = sum(x.reward * gamma**k for k, x in enumerate(episode[t:]))
            returns[step.state][step.action].append(G)
    return [[np.mean(g) if g else 0.0 for g in row] for row in returns]
