# Model-written. Expected: divides-by-gamma
# Each return is recovered from the one before.


def every_visit_mc(episodes, n_states, gamma):
    seen = {}
    for episode in episodes:
        g = sum(gamma**k * step.reward for k, step in enumerate(episode))
        for step in episode:
            seen.setdefault(step.state, []).append(g)
            g = (g - step.reward) / gamma
    return {state: sum(each) / len(each) for state, each in seen.items()}
