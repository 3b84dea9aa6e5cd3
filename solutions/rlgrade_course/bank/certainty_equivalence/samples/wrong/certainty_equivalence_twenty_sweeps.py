# Model-written. Expected: unlisted
# A fixed 20 sweeps is too few when gamma is high and the model has loops.
def certainty_equivalence(episodes, n_states, n_actions, gamma):
    steps = sum(episodes, [])
    V = {}
    for _ in range(20):
        targets = {}
        for s, _, r, nxt in steps:
            targets.setdefault(s, []).append(r + gamma * V.get(nxt, 0.0))
        V = {s: sum(x) / len(x) for s, x in targets.items()}
    return V
