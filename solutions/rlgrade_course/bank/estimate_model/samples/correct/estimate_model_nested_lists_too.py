# Model-written. Expected: correct


def estimate_model(episodes, n_states, n_actions):
    groups = [
        [[x for ep in episodes for x in ep if x[:2] == (s, a)] for a in range(n_actions)]
        for s in range(n_states)
    ]

    def table(f):
        return [[f(g) for g in row] for row in groups]

    def frequencies(g):
        return [sum(x.next_state == j for x in g) / max(1, len(g)) for j in range(n_states)]

    return [
        table(len),
        table(frequencies),
        table(lambda g: sum(x.reward for x in g) / max(1, len(g))),
    ]
