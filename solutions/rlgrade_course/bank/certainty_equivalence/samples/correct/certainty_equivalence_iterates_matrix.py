# Model-written. Expected: correct
import numpy as np


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    n = np.zeros(n_states)
    r = np.zeros(n_states)
    p = np.zeros((n_states, n_states))
    for episode in episodes:
        for step in episode:
            n[step.state] += 1
            r[step.state] += step.reward
            if step.next_state is not None:
                p[step.state][step.next_state] += 1
    n[n == 0] = 1
    r, p = r / n, p / n.reshape(-1, 1)
    v, sweeps = np.zeros(n_states), 0
    while np.abs((new := r + gamma * p.dot(v)) - v).max() >= 1e-6:
        v, sweeps = new, sweeps + 1
    print(f"converged after {sweeps} sweeps")
    return v
