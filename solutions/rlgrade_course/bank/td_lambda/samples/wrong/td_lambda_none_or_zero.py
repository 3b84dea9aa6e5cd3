# Model-written. Expected: terminal-bootstrap
# "next_state or 0" reads state 0's value after the end.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.astype(float)
    for episode in episodes:
        z = np.zeros(len(V))
        for step in episode:
            z[step.state] += 1
            delta = step.reward + gamma * V[step.next_state or 0] - V[step.state]
            V, z = V + alpha * delta * z, gamma * lam * z
    return V
