# Model-written. Expected: correct
import numpy as np


def policy_iteration(P, R, gamma):
    def improve(choice):
        T = np.stack([P[s, a] for s, a in enumerate(choice)])
        r = np.array([R[s, a] for s, a in enumerate(choice)])
        v = np.linalg.inv(np.eye(len(r)) - gamma * T) @ r
        q = R + gamma * P @ v
        new = tuple(
            int(q[s].argmax()) if q[s].max() - q[s, a] > 1e-9 else a for s, a in enumerate(choice)
        )
        return (tuple(v), choice) if new == choice else improve(new)

    return improve((0,) * len(P))
