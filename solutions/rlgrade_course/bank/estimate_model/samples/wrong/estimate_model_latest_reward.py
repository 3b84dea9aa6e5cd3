# Model-written. Expected: reward-not-mean
# R keeps the latest reward.
import collections


def estimate_model(episodes, n_states, n_actions):
    steps = sum(episodes, [])
    N = collections.Counter((s, a) for s, a, _, _ in steps)
    moves = collections.Counter((s, a, j) for s, a, _, j in steps if j is not None)
    return N, {k: c / N[k[:2]] for k, c in moves.items()}, {(s, a): r for s, a, r, _ in steps}
