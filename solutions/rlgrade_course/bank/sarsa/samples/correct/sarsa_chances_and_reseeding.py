# Model-written. Expected: correct
# Draws from a row of chances, shares near ties, and seeds each reset from rng.

import numpy as np


def chances(row, epsilon):
    best = np.isclose(row, row.max())
    return epsilon / len(row) + (1 - epsilon) * best / best.sum()


def sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    q, n = np.array(q0), env.action_space.n
    for _ in range(n_episodes):
        s, _ = env.reset(seed=int(rng.integers(100)))
        a = rng.choice(n, p=chances(q[s], epsilon))
        stops = (False, False)
        while not any(stops):
            s2, r, *stops, _ = env.step(a)
            a2 = rng.choice(n, p=chances(q[s2], epsilon))
            delta = r - q[s, a]
            if not stops[0]:
                delta += gamma * q[s2, a2]
            q[s, a] += alpha * delta
            s, a = s2, a2
    return q
