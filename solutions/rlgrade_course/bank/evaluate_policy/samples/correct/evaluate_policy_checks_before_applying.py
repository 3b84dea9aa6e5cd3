# Model-written. Expected: correct
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    r_pi = (policy * R).sum(axis=1)
    P_pi = (policy[:, :, None] * P).sum(axis=1)
    v = np.zeros_like(r_pi)
    for k in range(max_sweeps):
        v_next = r_pi + gamma * P_pi.dot(v)
        if np.linalg.norm(v_next - v, np.inf) < tol:
            print("converged after", k, "sweeps")
            return v
        v = v_next
    print("did not converge")
    return v
