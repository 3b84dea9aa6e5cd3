# Model-written. Expected: max-for-expectation
# It returns the model's optimal value over seen actions, not the seen policy's.
import itertools


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    data = {}
    for s, a, r, j in itertools.chain(*episodes):
        data.setdefault(s, {}).setdefault(a, []).append((r, j))
    v = {}
    for _ in range(400):
        for s in data:
            v[s] = max(
                sum(r + gamma * v.get(j, 0) for r, j in o) / len(o) for o in data[s].values()
            )
    return v
