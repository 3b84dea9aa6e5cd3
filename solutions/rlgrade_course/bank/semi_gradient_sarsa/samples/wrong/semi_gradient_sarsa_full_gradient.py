# Model-written. Expected: full-gradient
# The target is differentiated too.

import numpy as np


def semi_gradient_sarsa(env, features, w0, gamma, alpha, epsilon, n_episodes, rng):
    X, w = features.astype(np.float32), w0.astype(np.float32)

    def choose(s):
        q = X[s] @ w
        return np.random.choice(
            len(q) if np.random.rand() < epsilon else np.flatnonzero(q == q.max())
        )

    for _ in range(n_episodes):
        s, _ = env.reset()
        a = choose(s)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            if terminated:
                w += alpha * (r - X[s, a] @ w) * X[s, a]
                break
            a2 = choose(s2)
            w += alpha * (r + gamma * X[s2, a2] @ w - X[s, a] @ w) * (X[s, a] - gamma * X[s2, a2])
            if truncated:
                break
            s, a = s2, a2
    return w
