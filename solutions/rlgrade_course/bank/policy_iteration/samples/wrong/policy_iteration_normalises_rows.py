# Model-written. Expected: termination-renormalised
# Makes every non-empty row of P sum to 1.
import numpy as np


def policy_iteration(P, R, gamma):
    S, A = R.shape
    for row in P.reshape(S * A, S):
        if row.sum() > 0:
            row /= row.sum()
    pi = np.eye(A)[np.zeros(S, int)]
    while True:
        V = np.linalg.inv(np.eye(S) - gamma * np.einsum("sa,sat->st", pi, P)) @ (pi * R).sum(1)
        Q = R + gamma * P @ V
        switch = Q.max(1) > (pi * Q).sum(1) + 1e-9
        if not switch.any():
            return V, pi.argmax(1)
        pi[switch] = np.eye(A)[Q.argmax(1)[switch]]
