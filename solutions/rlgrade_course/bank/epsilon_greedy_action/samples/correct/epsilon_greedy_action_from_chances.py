# Model-written. Expected: correct
# One draw from a row of chances.

import numpy as np


def epsilon_greedy_action(q, state, epsilon, rng):
    chances = np.full(q.shape[1], epsilon / q.shape[1])
    chances[np.argmax(q[state])] += 1 - epsilon
    return rng.multinomial(1, chances).argmax()
