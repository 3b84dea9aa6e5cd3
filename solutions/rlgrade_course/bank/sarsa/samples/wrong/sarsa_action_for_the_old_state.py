# Model-written. Expected: next-action-for-old-state
# The next action is chosen for the old state.

import numpy as np


def pick(values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.integers(len(values))
    return np.argmax(values)


def sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q = q0.copy()
    for episode in range(n_episodes):
        s, _ = env.reset()
        a = pick(Q[s], epsilon, rng)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = pick(Q[s], epsilon, rng)
            future = Q[s2, a2]
            target = r if terminated else r + gamma * future
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s2
            a = a2
    return Q
