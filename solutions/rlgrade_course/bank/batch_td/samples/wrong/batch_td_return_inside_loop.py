# Model-written. Expected: single-sweep
# The return is indented into the loop over sweeps.
import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        total = np.zeros(n_states)
        for episode in episodes:
            for step in episode:
                after = 0 if step.next_state is None else V[step.next_state]
                total[step.state] += alpha * (step.reward + gamma * after - V[step.state])
        V = V + total
        if max(abs(total)) < tol:
            return V
        return V
