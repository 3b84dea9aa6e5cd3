# Model-written. Expected: correct

import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    X = np.eye(n_states, dtype="f4")[[x.state for ep in episodes for x in ep]]
    y = np.array(
        [
            np.polyval([x.reward for x in ep[t:]][::-1], gamma)
            for ep in episodes
            for t in range(len(ep))
        ],
        dtype="f4",
    )
    w = np.zeros(n_states, "f4")
    for epoch in range(max_sweeps):
        gradient = X.T @ (X @ w - y)
        w -= alpha * gradient
        if alpha * np.linalg.norm(gradient, np.inf) < tol:
            break
    return w
