# Model-written. Expected: correct

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    M, term = gamma * np.einsum("sa,sat->st", policy, P), (policy * R).sum(1)
    terms = [np.zeros(len(R))]
    for _ in range(max_sweeps):
        terms.append(term)
        if abs(term).max() < tol:
            break
        term = M @ term
    return np.sum(terms, axis=0)
