# Model-written. Expected: returns-reversed
# Returns in backwards order are zipped with steps in forwards order.
from collections import defaultdict


def get_returns(episode, gamma):
    g = 0.0
    for step in reversed(episode):
        g = step.reward + gamma * g
        yield g


def every_visit_mc(episodes, n_states, gamma):
    seen = defaultdict(list)
    for episode in episodes:
        for step, g in zip(episode, get_returns(episode, gamma)):
            seen[step.state].append(g)
    return {s: sum(gs) / len(gs) for s, gs in seen.items()}
