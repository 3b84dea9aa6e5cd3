# Model-written. Expected: taken-action-for-expectation
# It samples where it should average.

import numpy as np


def pick(values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.integers(len(values))
    return np.argmax(values)


def expected_sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q = q0.copy()
    for episode in range(n_episodes):
        s, _ = env.reset()
        a = pick(Q[s], epsilon, rng)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            pi = np.full(len(Q[s2]), epsilon / len(Q[s2]))
            pi[np.argmax(Q[s2])] += 1 - epsilon
            a2 = rng.choice(len(pi), p=pi)
            future = Q[s2, a2]
            target = r if terminated else r + gamma * future
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s, a = s2, a2
    return Q
