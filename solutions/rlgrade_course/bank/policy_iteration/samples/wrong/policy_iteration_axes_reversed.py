# Model-written. Expected: transition-transposed
# P.T is used to put the action first, and also swaps the two states.
import numpy as np


def policy_iteration(P, R, gamma):
    by_action = [P.T[:, a, :] for a in range(R.shape[1])]
    n = len(R)
    actions = np.zeros(n, dtype=int)
    for _ in range(100):
        T = np.array([by_action[a][s] for s, a in enumerate(actions)])
        V = np.linalg.solve(np.eye(n) - gamma * T, R[np.arange(n), actions])
        Q = R + gamma * np.column_stack([M @ V for M in by_action])
        better = Q.max(axis=1) - Q[np.arange(n), actions] > 1e-9
        if not np.any(better):
            break
        actions = np.where(better, Q.argmax(axis=1), actions)
    return V, actions
