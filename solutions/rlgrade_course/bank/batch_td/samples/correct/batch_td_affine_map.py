# Model-written. Expected: correct
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    features = {None: np.zeros(n_states), **dict(enumerate(np.eye(n_states)))}
    steps = [x for ep in episodes for x in ep]
    X = np.array([features[x.state] for x in steps])
    Y = np.array([features[x.next_state] for x in steps])
    A, b = X.T @ (X - gamma * Y), X.T @ [x.reward for x in steps]
    path = [np.zeros(n_states)]
    while len(path) <= max_sweeps:
        path.append(path[-1] + alpha * (b - A @ path[-1]))
        if abs(path[-1] - path[-2]).max() < tol:
            break
    return path[-1]
