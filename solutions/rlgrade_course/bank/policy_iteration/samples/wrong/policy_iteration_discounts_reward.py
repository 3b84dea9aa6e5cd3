# Model-written. Expected: discount-off-by-one
# Rewards are discounted too, which scales V by gamma.
import numpy as np


def policy_iteration(P, R, gamma):
    def improve(pi):
        T = np.array([P[s, a] for s, a in enumerate(pi)])
        r = np.array([R[s, a] for s, a in enumerate(pi)])
        v = np.linalg.solve(np.eye(len(pi)) - gamma * T, gamma * r)
        q = gamma * (R + P @ v)
        new = [q[s].argmax() if q[s].max() > q[s, a] + 1e-9 else a for s, a in enumerate(pi)]
        return (v, pi) if new == pi else improve(new)

    return improve([0] * len(R))
