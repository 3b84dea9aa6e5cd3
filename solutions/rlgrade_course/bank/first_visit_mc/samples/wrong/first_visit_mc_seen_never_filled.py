# Model-written. Expected: every-visit-for-first
# Nothing is ever added to the seen-set, so every visit counts.
def first_visit_mc(episodes, n_states, gamma):
    returns = {}
    for episode in episodes:
        seen = set()
        for t, step in enumerate(episode):
            if step.state not in seen:
                g = sum(x.reward * gamma**k for k, x in enumerate(episode[t:]))
                returns.setdefault(step.state, []).append(g)
    return {s: sum(gs) / len(gs) for s, gs in returns.items()}
