# Model-written. Expected: one-improvement
# The old policy is an alias, so it always looks stable; V is that of the first policy.
import numpy as np


def policy_iteration(P, R, gamma):
    n = R.shape[0]
    pi = [0] * n
    while True:
        V = np.linalg.solve(np.eye(n) - gamma * P[range(n), pi], R[range(n), pi])
        old_pi = pi
        for s in range(n):
            q = R[s] + gamma * P[s] @ V
            if q.max() > q[pi[s]] + 1e-9:
                pi[s] = int(q.argmax())
        if pi == old_pi:
            return V, pi
