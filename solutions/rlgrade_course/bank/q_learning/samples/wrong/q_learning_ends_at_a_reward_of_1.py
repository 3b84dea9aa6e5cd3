# Model-written. Expected: unlisted
# A reward of 1 is taken for the goal, as in FrozenLake.
import numpy as np


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    table = np.array(q0, dtype=float)
    for _ in range(n_episodes):
        here, is_over = env.reset()[0], False
        while not is_over:
            move = rng.integers(table.shape[1]) if rng.random() < epsilon else table[here].argmax()
            there, pay, ended, cut, _ = env.step(move)
            target = pay if ended else pay + gamma * table[there].max()
            table[here, move] += alpha * (target - table[here, move])
            here, is_over = there, ended or cut or pay == 1
    return table
