# Model-written. Expected: correct
# Each episode has its own copy of the environment, and the generator is its own too.
import copy

import numpy as np


def sarsa(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    own, table = np.random.default_rng(), np.array(q0, dtype=float)

    def pick(state):
        return own.integers(table.shape[1]) if own.random() < epsilon else table[state].argmax()

    for _ in range(n_episodes):
        world = copy.deepcopy(env)
        here, _ = world.reset(seed=int(own.integers(2**31)))
        move, is_over = pick(here), False
        while not is_over:
            there, pay, ended, cut, _ = world.step(move)
            following = None if ended else pick(there)
            target = pay if ended else pay + gamma * table[there, following]
            table[here, move] += alpha * (target - table[here, move])
            here, move, is_over = there, following, ended or cut
    return table
