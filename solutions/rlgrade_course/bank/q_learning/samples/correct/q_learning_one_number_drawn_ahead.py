# Model-written. Expected: correct
# Numbers are drawn in blocks, one serves both choices, and Q is a lazy dict.

import numpy as np


def uniforms(rng):
    while True:
        yield from rng.random(16)


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    Q, stream = {}, uniforms(rng)

    def row(s):
        return Q.setdefault(s, q0[s].copy())

    def choose(s):
        u = next(stream)
        return int(u / epsilon * len(row(s))) if u < epsilon else np.argsort(row(s))[-1]

    for k in range(n_episodes):
        s, _ = env.reset(seed=k)
        a = choose(s)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            later = 0 if terminated else row(s2).max()
            row(s)[a] += alpha * (r + gamma * later - row(s)[a])
            if terminated or truncated:
                break
            s, a = s2, choose(s2)
    return {s: row(s) for s in range(env.observation_space.n)}
