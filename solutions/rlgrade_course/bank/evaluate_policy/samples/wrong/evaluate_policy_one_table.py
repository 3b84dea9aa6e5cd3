# Model-written. Expected: in-place-sweep
# Later states read values written in the same sweep.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    nS, nA = R.shape
    V = np.zeros(nS)
    for i in range(max_sweeps):
        delta = 0
        for s in range(nS):
            v = 0
            for a, action_prob in enumerate(policy[s]):
                v += action_prob * (R[s, a] + gamma * np.dot(P[s, a], V))
            delta = max(delta, abs(v - V[s]))
            V[s] = v
        if delta < tol:
            break
    return V
