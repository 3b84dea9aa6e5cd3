# Model-written. Expected: unlisted
# Epsilon never falls below 0.05.

from collections import defaultdict

import numpy as np


def mc_control(env, q0, gamma, epsilon, n_episodes, rng):
    Q, returns = q0.copy(), defaultdict(list)
    for k in range(n_episodes):
        eps = max(0.05, 1 / (k + 1)) if epsilon is None else epsilon
        pairs, rewards = [], []
        s, _ = env.reset()
        done = False
        while not done:
            a = rng.integers(Q.shape[1]) if rng.random() < eps else Q[s].argmax()
            pairs.append((s, a))
            s, r, terminated, truncated, _ = env.step(a)
            rewards.append(r)
            done = terminated or truncated
        for t, pair in enumerate(pairs):
            if pair not in pairs[:t]:
                returns[pair].append(sum(gamma**i * r for i, r in enumerate(rewards[t:])))
                Q[pair] = np.mean(returns[pair])
    return Q
