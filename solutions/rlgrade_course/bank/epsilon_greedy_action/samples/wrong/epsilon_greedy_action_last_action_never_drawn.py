# Model-written. Expected: last-action-never-drawn
# numpy's randint leaves its bound out.

import random

import numpy as np


def epsilon_greedy_action(q, state, epsilon, rng):
    row = list(q[state])
    if random.random() < epsilon:
        return np.random.randint(0, len(row) - 1)
    return random.choice([a for a, x in enumerate(row) if x == max(row)])
