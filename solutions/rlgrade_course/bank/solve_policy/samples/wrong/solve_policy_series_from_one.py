# Model-written. Expected: discount-off-by-one
# The first reward already carries a factor gamma.
import numpy as np


def solve_policy(P, R, policy, gamma):
    T = np.einsum("xa,xay->xy", policy, P)
    expected = np.einsum("xa,xa->x", policy, R)
    V = np.zeros(len(T))
    for k in range(1, 5000):
        V += gamma**k * expected
        expected = T @ expected
    return V
