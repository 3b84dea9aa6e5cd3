# Model-written. Expected: correct
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    # The extra state is the terminal one. Its entries stay 0.
    size = n_states + 1
    counts = np.zeros((size, n_actions), np.float32)
    moves = np.zeros((size, n_actions, size), np.float32)
    paid = np.zeros((size, n_actions), np.float32)
    for step in sum(episodes, []):
        counts[step.state, step.action] += 1
        paid[step.state, step.action] += np.float32(step.reward)
        if step.next_state is not None:
            moves[step.state, step.action, step.next_state] += 1
    safe = np.maximum(counts, np.float32(1))
    return counts, moves / safe[..., None], paid / safe
