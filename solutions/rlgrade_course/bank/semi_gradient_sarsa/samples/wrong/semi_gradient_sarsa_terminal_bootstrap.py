# Model-written. Expected: terminal-bootstrap
# There is no mask.

import random


def semi_gradient_sarsa(env, features, w0, gamma, alpha, epsilon, n_episodes, rng):
    w = list(w0)

    def q(s, a):
        return sum(x * y for x, y in zip(features[s][a], w))

    def choose(s):
        if random.random() < epsilon:
            return env.action_space.sample()
        return max(range(env.action_space.n), key=lambda a: (q(s, a), a))

    s, _ = env.reset(seed=0)
    a = choose(s)
    while n_episodes:
        s2, r, terminated, truncated, _ = env.step(a)
        a2 = choose(s2)
        delta = r + gamma * q(s2, a2) - q(s, a)
        if terminated or truncated:
            n_episodes -= 1
            s2, _ = env.reset()
            a2 = choose(s2)
        w = [y + alpha * delta * x for x, y in zip(features[s][a], w)]
        s, a = s2, a2
    return w
