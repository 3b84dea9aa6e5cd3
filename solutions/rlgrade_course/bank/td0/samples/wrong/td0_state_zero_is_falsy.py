# Model-written. Expected: state-zero-as-terminal
# `if step.next_state` treats a move into state 0 as termination.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    V = v0.copy()
    N = np.zeros(len(V))
    for episode in episodes:
        for step in episode:
            target = step.reward
            if step.next_state:
                target += gamma * V[step.next_state]
            N[step.state] += 1
            lr = 1 / N[step.state] if alpha is None else alpha
            V[step.state] += lr * (target - V[step.state])
    return V
