# Model-written. Expected: gamma-added
# The target has gamma + V(s') where gamma * V(s') belongs.
import numpy as np


def td0(episodes, v0, gamma, alpha):
    V = v0.copy()
    visits = np.zeros(len(V))
    for episode in episodes:
        for step in episode:
            v_next = 0.0 if step.next_state is None else V[step.next_state]
            td_error = step.reward + gamma + v_next - V[step.state]
            visits[step.state] += 1
            V[step.state] += (1 / visits[step.state] if alpha is None else alpha) * td_error
    return V
