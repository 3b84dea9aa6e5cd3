# Model-written. Expected: correct

import numpy as np


def solve_policy(P, R, policy, gamma):
    n = len(R)
    rows = [np.append(np.eye(n)[s] - gamma * policy[s] @ P[s], policy[s] @ R[s]) for s in range(n)]
    for i in range(n):
        rows[i] /= rows[i][i]
        for j in set(range(n)) - {i}:
            rows[j] -= rows[j][i] * rows[i]
    return tuple(row[-1] for row in rows)
