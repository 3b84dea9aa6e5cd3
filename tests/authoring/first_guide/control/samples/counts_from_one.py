# Model-written. Expected: discount-off-by-one
def discounted_visits(episodes, n_states, gamma):
    d = dict.fromkeys(range(n_states), 0.0)
    for episode in episodes:
        for t, step in enumerate(episode, 1):
            d[step.state] += gamma**t / len(episodes)
    return d
