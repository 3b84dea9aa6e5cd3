# Model-written. Expected: single-sweep
# The break is outside its if.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    for i in range(max_sweeps):
        V_old = V
        V = (R + gamma * np.matmul(P, V_old)).max(axis=1)
        if np.abs(V - V_old).max() < tol:
            print("converged at sweep", i)
        break
    return V, (R + gamma * np.matmul(P, V)).argmax(axis=1)
