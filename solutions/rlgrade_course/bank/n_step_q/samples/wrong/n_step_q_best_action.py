# Model-written. Expected: max-for-taken-action
# Bootstraps from the best action, as Q-learning does.
import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = q0.copy()
    for ep in episodes:
        for t, (s, a, _, _) in enumerate(ep):
            G = sum(gamma**i * x.reward for i, x in enumerate(ep[t : t + n]))
            if t + n < len(ep):
                G += gamma**n * np.max(Q[ep[t + n].state])
            Q[s, a] += alpha * (G - Q[s, a])
    return Q
