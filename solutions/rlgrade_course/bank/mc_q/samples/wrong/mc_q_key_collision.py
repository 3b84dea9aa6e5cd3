# Model-written. Expected: unlisted
# The seen-set's key is state + action, so different pairs hide each other.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    Q, N = np.zeros((2, n_states, n_actions))
    for episode in episodes:
        seen = set()
        for t, (s, a, _, _) in enumerate(episode):
            key = s + a
            if key not in seen:
                seen.add(key)
                N[s, a] += 1
                G = sum(gamma**k * x.reward for k, x in enumerate(episode[t:]))
                Q[s, a] += (G - Q[s, a]) / N[s, a]
    return Q
