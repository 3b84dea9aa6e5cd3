# Model-written. Expected: correct
import numpy as np


def policy_iteration(P, R, gamma):
    n = len(P)
    switched = {}  # states that are missing still take action 0
    while True:
        pi = [switched.get(s, 0) for s in range(n)]
        V = np.linalg.solve(np.eye(n) - gamma * P[range(n), pi], R[range(n), pi])
        advantage = R + gamma * P @ V - V[:, None]
        s, a = np.unravel_index(advantage.argmax(), advantage.shape)
        if advantage[s, a] <= 1e-9:
            return {None: 0.0, **dict(enumerate(V))}, switched
        switched[int(s)] = int(a)
