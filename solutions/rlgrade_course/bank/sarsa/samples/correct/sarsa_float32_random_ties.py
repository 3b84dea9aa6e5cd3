# Model-written. Expected: correct
# float32 throughout, numpy's global generator, and ties at random.

import numpy as np


def policy(row, epsilon):
    explored = np.random.randint(row.size)
    greedy = np.random.choice(np.flatnonzero(row == row.max()))
    return explored if np.random.rand() < epsilon else greedy


def sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q, gamma, alpha = q0.astype(np.float32), np.float32(gamma), np.float32(alpha)
    for _ in range(n_episodes):
        s, _ = env.reset()
        a, done = policy(Q[s], epsilon), False
        while not done:
            s2, r, term, trunc, _ = env.step(a)
            a2 = policy(Q[s2], epsilon)
            v = Q[s2, a2]
            Q[s, a] += alpha * (np.float32(r) + gamma * v * (not term) - Q[s, a])
            s, a, done = s2, a2, term or trunc
    return Q
