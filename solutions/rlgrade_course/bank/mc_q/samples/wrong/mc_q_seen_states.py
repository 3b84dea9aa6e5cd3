# Model-written. Expected: first-visit-by-state
# The seen-set holds states, not pairs.
import numpy as np


def mc_q(episodes, n_states, n_actions, gamma):
    total, count = np.zeros((n_states, n_actions)), np.zeros((n_states, n_actions))
    for episode in episodes:
        seen = set()
        for t, (s, a, _, _) in enumerate(episode):
            if s not in seen:
                seen.add(s)
                total[s, a] += sum(gamma**k * x.reward for k, x in enumerate(episode[t:]))
                count[s, a] += 1
    return np.divide(total, count, out=np.zeros_like(total), where=count > 0)
