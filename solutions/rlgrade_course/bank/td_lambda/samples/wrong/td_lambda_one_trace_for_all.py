# Model-written. Expected: traces-not-reset
# The trace is made once, outside the loop over episodes.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    E = np.zeros(len(V))
    for episode in episodes:
        for state, action, reward, next_state in episode:
            v_next = 0 if next_state is None else V[next_state]
            td_error = reward + gamma * v_next - V[state]
            E[state] += 1
            V += alpha * td_error * E
            E *= gamma * lam
    return V
