# Model-written. Expected: correct
# Draws from a row of chances, shares near ties, and seeds each reset from rng.

import numpy as np


def chances(row, epsilon):
    best = np.isclose(row, row.max())
    return epsilon / len(row) + (1 - epsilon) * best / best.sum()


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    q, n = np.array(q0), env.action_space.n
    for _ in range(n_episodes):
        s, _ = env.reset(seed=int(rng.integers(100)))
        stops = (False, False)
        while not any(stops):
            a = rng.choice(n, p=chances(q[s], epsilon))
            s2, r, *stops, _ = env.step(a)
            delta = r - q[s, a]
            if not stops[0]:
                delta += gamma * q[s2].max()
            q[s, a] += alpha * delta
            s = s2
    return q
