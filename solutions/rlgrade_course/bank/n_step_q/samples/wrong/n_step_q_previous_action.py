# Model-written. Expected: unlisted
# Pairs the bootstrap state with the action that led to it.
import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = np.array(q0)
    for episode in episodes:
        for t, step in enumerate(episode):
            window = episode[t : t + n]
            G = sum(x.reward * gamma**k for k, x in enumerate(window))
            last = window[-1]
            if last.next_state is not None:
                G += gamma**n * Q[last.next_state, last.action]
            Q[step.state, step.action] += alpha * (G - Q[step.state, step.action])
    return Q
