# Model-written. Expected: correct
# It plays on a deep copy, to leave the caller's environment alone.
from copy import deepcopy

import numpy as np


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    world, table = deepcopy(env), np.array(q0, dtype=float)
    for _ in range(n_episodes):
        here, is_over = world.reset()[0], False
        while not is_over:
            move = world.action_space.sample() if rng.random() < epsilon else table[here].argmax()
            there, pay, ended, cut, _ = world.step(move)
            target = pay if ended else pay + gamma * table[there].max()
            table[here, move] += alpha * (target - table[here, move])
            here, is_over = there, ended or cut
    return table
