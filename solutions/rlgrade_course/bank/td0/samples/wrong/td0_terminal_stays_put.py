# Model-written. Expected: terminal-bootstrap
# On termination the state's own value is used as the next value.
def td0(episodes, v0, gamma, alpha):
    values, visits = list(v0), {}
    for step in (x for episode in episodes for x in episode):
        here = step.state
        there = step.next_state if step.next_state is not None else here
        visits[here] = visits.get(here, 0) + 1
        delta = step.reward + gamma * values[there] - values[here]
        values[here] += delta / visits[here] if alpha is None else alpha * delta
    return values
