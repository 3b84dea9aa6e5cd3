# Model-written. Expected: epsilon-inverted
# The comparison is the wrong way round.

import random


def epsilon_greedy_action(q, state, epsilon, rng):
    row = list(q[state])
    if random.random() >= epsilon:
        return random.randint(0, len(row) - 1)
    return random.choice([a for a, x in enumerate(row) if x == max(row)])
