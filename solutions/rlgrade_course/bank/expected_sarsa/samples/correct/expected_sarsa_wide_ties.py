# Model-written. Expected: correct
# Ties are as wide as the text allows.

import numpy as np


def chances(row, epsilon):
    best = row >= row.max() - 1e-4
    return epsilon / len(row) + (1 - epsilon) * best / best.sum()


def expected_sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    q, n = np.array(q0), env.action_space.n
    for _ in range(n_episodes):
        s, _ = env.reset()
        stops = (False, False)
        while not any(stops):
            a = rng.choice(n, p=chances(q[s], epsilon))
            s2, r, *stops, _ = env.step(a)
            delta = r - q[s, a]
            if not stops[0]:
                delta += gamma * chances(q[s2], epsilon).dot(q[s2])
            q[s, a] += alpha * delta
            s = s2
    return q
