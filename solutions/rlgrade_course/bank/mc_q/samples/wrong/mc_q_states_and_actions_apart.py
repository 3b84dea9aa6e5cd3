# Model-written. Expected: first-visit-by-halves
# States and actions are looked up in separate lists.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    total, count = np.zeros((2, n_states, n_actions))
    for episode in episodes:
        for t, (state, action, _, _) in enumerate(episode):
            states, actions = ([s[i] for s in episode[:t]] for i in (0, 1))
            if state not in states or action not in actions:
                total[state, action] += sum(gamma**k * s.reward for k, s in enumerate(episode[t:]))
                count[state, action] += 1
    return total / np.maximum(count, 1)
