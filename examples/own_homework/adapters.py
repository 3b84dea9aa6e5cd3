def mc_prediction(function, episodes, n_states, gamma):
    triples = [[(f"s{x.state}", x.action, x.reward) for x in episode] for episode in episodes]
    values = function(triples, discount=gamma)
    return [values.get(f"s{i}", 0) for i in range(n_states)]


def td_update(function, episodes, v0, gamma, alpha):
    values = {f"s{i}": float(value) for i, value in enumerate(v0)}
    for episode in episodes:
        for state, _, reward, after in episode:
            next_state = None if after is None else f"s{after}"
            function(values, f"s{state}", reward, next_state, alpha, gamma)
    return [values[f"s{i}"] for i in range(len(v0))]
