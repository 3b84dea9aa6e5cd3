# Model-written. Expected: unvisited-nan
# Unvisited pairs are 0/0.
import numpy as np


def estimate_model(episodes, n_states, n_actions):
    moves = np.zeros((n_states, n_actions, n_states + 1))
    paid = np.zeros((n_states, n_actions))
    for episode in episodes:
        for s, a, r, nxt in episode:
            moves[s, a, n_states if nxt is None else nxt] += 1
            paid[s, a] += r
    counts = moves.sum(-1)
    return counts, moves[..., :-1] / counts[..., None], paid / counts
