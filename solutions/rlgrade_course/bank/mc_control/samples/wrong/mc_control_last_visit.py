# Model-written. Expected: last-visit
# The backwards loop keeps what it meets first.

import random
from collections import defaultdict


def play(env, Q, eps):
    (s, _), done = env.reset(), False
    while not done:
        greedy = max(Q[s], key=lambda a: (Q[s][a], a))
        a = env.action_space.sample() if random.random() < eps else greedy
        s2, r, done, _, _ = env.step(a)
        yield s, a, r
        s = s2


def mc_control(env, q0, gamma, epsilon, n_episodes, rng):
    Q = {s: dict(enumerate(row)) for s, row in enumerate(q0)}
    totals, counts = defaultdict(float), defaultdict(int)
    env.reset()
    for k in range(1, n_episodes + 1):
        G, first = 0, {}
        for s, a, r in list(play(env, Q, 1 / k if epsilon is None else epsilon))[::-1]:
            G = r + gamma * G
            first.setdefault((s, a), G)
        for (s, a), G in first.items():
            totals[s, a] += G
            counts[s, a] += 1
            Q[s][a] = totals[s, a] / counts[s, a]
    return Q
