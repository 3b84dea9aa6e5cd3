# Model-written. Expected: correct
# A dict by pair, Python's random, and ties to the last.

import random


def expected_sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    actions = range(env.action_space.n)
    Q = {(s, a): float(x) for s, row in enumerate(q0) for a, x in enumerate(row)}

    def choose(s):
        if random.uniform(0, 1) >= epsilon:
            return max(actions, key=lambda a: (Q[s, a], a))
        return random.choice(actions)

    for _ in range(n_episodes):
        s = env.reset()[0]
        a, over = choose(s), False
        while not over:
            s2, r, ended, cut, _ = env.step(a)
            over, after = ended or cut, 0
            if not ended:
                row = [Q[s2, b] for b in actions]
                after = (1 - epsilon) * max(row) + epsilon * sum(row) / len(row)
            Q[s, a] = (1 - alpha) * Q[s, a] + alpha * (r + gamma * after)
            if not over:
                s, a = s2, choose(s2)
    return Q
