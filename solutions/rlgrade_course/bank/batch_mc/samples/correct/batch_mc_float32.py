# Model-written. Expected: correct
import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    states, returns = [], []
    for episode in episodes:
        g = np.float32(0)
        for step in reversed(episode):
            g = np.float32(step.reward) + np.float32(gamma) * g
            states.append(step.state)
            returns.append(g)
    X = np.eye(n_states, dtype=np.float32)[states]
    y = np.array(returns, dtype=np.float32)
    w = np.zeros(n_states, dtype=np.float32)
    for _ in range(max_sweeps):
        gradient_step = np.float32(alpha) * (X.T @ (y - X @ w))
        w += gradient_step
        if abs(gradient_step).max() < tol:
            break
    return w
