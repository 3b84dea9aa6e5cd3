# Model-written. Expected: prefix-off-by-one
# The slice of earlier states ends a step too soon.


def first_visit_mc(episodes, n_states, gamma):
    seen = {}
    for episode in episodes:
        states, g = [step.state for step in episode], 0.0
        for t in reversed(range(len(episode))):
            g = episode[t].reward + gamma * g
            if t == 0 or states[t] not in states[: t - 1]:
                seen.setdefault(states[t], []).append(g)
    return {state: sum(each) / len(each) for state, each in seen.items()}
