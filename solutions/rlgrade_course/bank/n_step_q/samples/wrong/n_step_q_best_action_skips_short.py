# Model-written. Expected: max-for-taken-action, short-episodes-dropped
# Bootstraps from the best action and filters out episodes shorter than n.
import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    for ep in filter(lambda e: len(e) >= n, episodes):
        for t in range(len(ep)):
            window = ep[t : t + n]
            G = np.polyval([x.reward for x in reversed(window)], gamma)
            if window[-1].next_state is not None:
                G += gamma**n * max(q0[window[-1].next_state])
            q0[ep[t][:2]] += alpha * (G - q0[ep[t][:2]])
    return q0
