# Model-written. Expected: none-as-index
# None as an index is np.newaxis, so termination adds 1 to the whole row.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    counts = np.zeros((n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for episode in episodes:
        for step in episode:
            counts[step.state, step.action] += 1
            P[step.state, step.action, step.next_state] += 1
            R[step.state, step.action] += step.reward
    n = np.maximum(counts, 1)
    return counts, P / n[:, :, None], R / n
