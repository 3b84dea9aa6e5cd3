# Model-written. Expected: unlisted
# Epsilon decays, unasked.

import numpy as np


def pick(values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.integers(len(values))
    return np.argmax(values)


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q = q0.copy()
    for episode in range(n_episodes):
        s, _ = env.reset()
        while True:
            a = pick(Q[s], epsilon, rng)
            s2, r, terminated, truncated, _ = env.step(a)
            future = np.max(Q[s2])
            target = r if terminated else r + gamma * future
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s2
        epsilon *= 0.99
    return Q
