# Model-written. Expected: n-off-by-one
# Uses n - 1 rewards and bootstraps one step early.
import numpy as np


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = {pair: x for pair, x in np.ndenumerate(q0)}
    for episode in episodes:
        pairs = [(x.state, x.action) for x in episode]
        for t, pair in enumerate(pairs):
            end = t + n - 1
            G = Q[pairs[end]] if end < len(pairs) else 0
            for step in reversed(episode[t:end]):
                G = step.reward + gamma * G
            Q[pair] += alpha * (G - Q[pair])
    return Q
