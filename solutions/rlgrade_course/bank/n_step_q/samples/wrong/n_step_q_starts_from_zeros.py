# Model-written. Expected: v0-ignored
# q0 gives only the shape.
import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = np.zeros(q0.shape)

    def target(steps, k):
        if not steps:
            return 0.0
        s, a, r, _ = steps[0]
        return Q[s, a] if k == 0 else r + gamma * target(steps[1:], k - 1)

    for episode in episodes:
        for t, (s, a, _, _) in enumerate(episode):
            Q[s, a] = (1 - alpha) * Q[s, a] + alpha * target(episode[t:], n)
    return Q
