# Model-written. Expected: mean-for-expectation
# The actions count evenly.

import numpy as np


def pick(values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.integers(len(values))
    return np.argmax(values)


def expected_sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q = q0.copy()
    for episode in range(n_episodes):
        s, _ = env.reset()
        while True:
            a = pick(Q[s], epsilon, rng)
            s2, r, terminated, truncated, _ = env.step(a)
            pi = np.full(len(Q[s2]), epsilon / len(Q[s2]))
            pi[np.argmax(Q[s2])] += 1 - epsilon
            future = Q[s2].mean()
            target = r if terminated else r + gamma * future
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s2
    return Q
