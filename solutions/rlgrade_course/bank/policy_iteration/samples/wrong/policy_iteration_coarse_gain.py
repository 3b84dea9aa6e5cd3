# Model-written. Expected: unlisted
# Switches only on a gain above 0.1, so it can settle on a nearly best action.
import numpy as np


def policy_iteration(P, R, gamma):
    states = np.arange(P.shape[0])
    actions = 0 * states
    while True:
        V = np.linalg.solve(np.eye(states.size) - gamma * P[states, actions], R[states, actions])
        advantage = R + gamma * P @ V - V.reshape(-1, 1)
        improvable = np.flatnonzero(advantage.max(axis=1) > 1e-1)
        if improvable.size == 0:
            return V, actions
        actions[improvable] = advantage[improvable].argmax(axis=1)
