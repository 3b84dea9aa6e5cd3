# Model-written. Expected: never-explores
# The likeliest action is always taken.

import numpy as np


def epsilon_greedy_action(q, state, epsilon, rng):
    chances = np.full(q.shape[1], epsilon / q.shape[1])
    chances[np.argmax(q[state])] += 1 - epsilon
    return chances.argmax()
