# Model-written. Expected: reward-not-mean
# R is summed and never divided.
from collections import Counter, defaultdict


def estimate_model(episodes, n_states, n_actions):
    counts, moves, R = Counter(), Counter(), defaultdict(float)
    for episode in episodes:
        for s, a, r, nxt in episode:
            counts[s, a] += 1
            R[s, a] += r
            if nxt is not None:
                moves[s, a, nxt] += 1
    return counts, {(s, a, j): n / counts[s, a] for (s, a, j), n in moves.items()}, R
