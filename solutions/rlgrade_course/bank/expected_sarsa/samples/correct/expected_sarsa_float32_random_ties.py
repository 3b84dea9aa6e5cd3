# Model-written. Expected: correct
# float32 throughout, numpy's global generator, and ties at random.

import numpy as np


def policy(row, epsilon):
    explored = np.random.randint(row.size)
    greedy = np.random.choice(np.flatnonzero(row == row.max()))
    return explored if np.random.rand() < epsilon else greedy


def expected_sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q, gamma, alpha = q0.astype(np.float32), np.float32(gamma), np.float32(alpha)
    for _ in range(n_episodes):
        s, _ = env.reset()
        done = False
        while not done:
            a = policy(Q[s], epsilon)
            s2, r, term, trunc, _ = env.step(a)
            v = Q[s2].max() + np.float32(epsilon) * (Q[s2].mean() - Q[s2].max())
            Q[s, a] += alpha * (np.float32(r) + gamma * v * (not term) - Q[s, a])
            s, done = s2, term or trunc
    return Q
