# Model-written. Expected: returns-pooled
# [[]] * n_states is one shared list, so all states get the overall mean.
def every_visit_mc(episodes, n_states, gamma):
    returns = [[]] * n_states
    for episode in episodes:
        g = 0.0
        for step in reversed(episode):
            g = step.reward + gamma * g
            returns[step.state].append(g)
    return [sum(x) / len(x) if x else 0.0 for x in returns]
