# Model-written. Expected: correct
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    S, A = R.shape
    T = np.zeros((S + 1, A, S + 1))
    T[:S, :, :S] = P
    T[:, :, S] = 1 - T.sum(axis=2)
    r = np.vstack([R, np.zeros(A)])
    history = [np.zeros(S + 1)]
    while len(history) <= max_sweeps:
        history.append(np.max(r + gamma * T @ history[-1], axis=1))
        if np.max(np.abs(history[-1] - history[-2])) < tol:
            break
    return history[-1], np.argmax(r + gamma * T @ history[-1], axis=1)
