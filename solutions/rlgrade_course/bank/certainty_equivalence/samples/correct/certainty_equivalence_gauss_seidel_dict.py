# Model-written. Expected: correct


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    exits = {}
    for ep in episodes:
        for x in ep:
            exits.setdefault(x.state, []).append(x)
    V, change = {}, 1
    while change >= 1e-6:
        change = 0
        for s, steps in exits.items():
            new = sum(x.reward + gamma * V.get(x.next_state, 0) for x in steps) / len(steps)
            change = max(change, abs(new - V.get(s, 0)))
            V[s] = new
    return V
