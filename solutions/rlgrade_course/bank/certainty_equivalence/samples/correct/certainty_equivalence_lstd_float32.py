# Model-written. Expected: correct
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    A = np.zeros((n_states, n_states), dtype="float32")
    b = np.zeros(n_states, dtype="float32")
    visits = np.zeros(n_states, dtype="float32")
    for ep in episodes:
        for s, _, r, nxt in ep:
            visits[s] += 1
            b[s] += r
            if nxt is not None:
                A[s, nxt] += 1
    A = np.diag(np.maximum(visits, 1)) - np.float32(gamma) * A
    return np.linalg.inv(A) @ b
