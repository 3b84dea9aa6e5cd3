# Model-written. Expected: correct
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    P, R, policy = (np.asarray(x, dtype=np.float32) for x in (P, R, policy))
    gamma = np.float32(gamma)
    V = np.zeros(R.shape[0], dtype=np.float32)
    for _ in range(max_sweeps):
        V, previous = np.sum(policy * (R + gamma * (P @ V)), axis=1), V
        if np.max(np.abs(V - previous)) < tol:
            break
    return V
