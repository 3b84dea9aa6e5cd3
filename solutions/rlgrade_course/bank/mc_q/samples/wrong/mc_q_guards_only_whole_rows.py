# Model-written. Expected: unvisited-nan
# An untried action of a visited state gets 0/0.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    total, count = np.zeros((2, n_states, n_actions))
    for episode in episodes:
        for t, (state, action, _, _) in enumerate(episode):
            if (state, action) not in [s[:2] for s in episode[:t]]:
                total[state, action] += sum(gamma**k * s.reward for k, s in enumerate(episode[t:]))
                count[state, action] += 1
    return [t / c if c.any() else t for t, c in zip(total, count)]
