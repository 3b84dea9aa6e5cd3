# Model-written. Expected: correct
# Python's random, with ties at random.

import random


def epsilon_greedy_action(q, state, epsilon, rng):
    row = list(q[state])
    if random.random() < epsilon:
        return random.randint(0, len(row) - 1)
    return random.choice([a for a, x in enumerate(row) if x == max(row)])
