# Model-written. Expected: correct
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    # The summed TD error is b - A v.
    A, b = np.zeros((n_states, n_states)), np.zeros(n_states)
    for episode in episodes:
        for step in episode:
            b[step.state] += step.reward
            A[step.state, step.state] += 1
            if step.next_state is not None:
                A[step.state, step.next_state] -= gamma
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        previous, v = v, v + alpha * (b - A @ v)
        if (abs(v - previous) < tol).all():
            break
    return tuple(v)
