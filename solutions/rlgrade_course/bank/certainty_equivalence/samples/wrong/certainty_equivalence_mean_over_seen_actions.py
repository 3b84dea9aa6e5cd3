# Model-written. Expected: actions-weighted-evenly
# Takes a plain mean over the actions seen in each state.
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    data = {}
    for episode in episodes:
        for s, a, r, nxt in episode:
            data.setdefault(s, {}).setdefault(a, []).append((r, nxt))
    A, b = np.eye(n_states), np.zeros(n_states)
    for s, by_action in data.items():
        for outcomes in by_action.values():
            weight = 1 / len(by_action) / len(outcomes)
            for r, nxt in outcomes:
                b[s] += weight * r
                if nxt is not None:
                    A[s, nxt] -= gamma * weight
    return np.linalg.solve(A, b)
