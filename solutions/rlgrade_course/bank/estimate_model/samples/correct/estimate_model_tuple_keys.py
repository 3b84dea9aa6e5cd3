# Model-written. Expected: correct
from collections import Counter


def estimate_model(episodes, n_states, n_actions):
    steps = [x for ep in episodes for x in ep]
    counts = Counter((x.state, x.action) for x in steps)
    moves = Counter((x.state, x.action, x.next_state) for x in steps if x.next_state is not None)
    P = {key: n / counts[key[:2]] for key, n in moves.items()}
    R = {key: sum(x.reward for x in steps if x[:2] == key) / n for key, n in counts.items()}
    return counts, P, R
