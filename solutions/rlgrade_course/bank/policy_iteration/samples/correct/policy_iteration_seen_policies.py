# Model-written. Expected: correct
import numpy as np


def policy_iteration(P, R, gamma):
    S, A = R.shape
    actions = np.zeros(S, int)
    seen = set()
    while actions.tobytes() not in seen:
        seen.add(actions.tobytes())
        onehot = np.eye(A)[actions]
        V = np.linalg.solve(
            np.eye(S) - gamma * np.einsum("sa,sat->st", onehot, P), (onehot * R).sum(1)
        )
        actions = A - 1 - np.argmax((R + gamma * P @ V)[:, ::-1], axis=1)
    return V, actions
