# Model-written. Expected: signed-change
# The iteration stops once no value rises, though some still fall.
def certainty_equivalence(episodes, n_states, n_actions, gamma):
    leaving = [[x for ep in episodes for x in ep if x.state == s] for s in range(n_states)]

    def backup(steps, v):
        targets = [r if nxt is None else r + gamma * v[nxt] for _, _, r, nxt in steps]
        return sum(targets) / len(targets) if targets else 0.0

    v = [0.0] * n_states
    while True:
        new = [backup(steps, v) for steps in leaving]
        if max(a - b for a, b in zip(new, v)) < 1e-8:
            return new
        v = new
