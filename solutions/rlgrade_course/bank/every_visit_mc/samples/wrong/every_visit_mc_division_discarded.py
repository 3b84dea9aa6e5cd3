# Model-written. Expected: sum-not-mean
# The quotient is computed and thrown away; the sums are returned.
def every_visit_mc(episodes, n_states, gamma):
    values = [0.0] * n_states
    visits = [0] * n_states
    for episode in episodes:
        g = 0.0
        for s, _, r, _ in episode[::-1]:
            g = r + gamma * g
            values[s] += g
            visits[s] += 1
    for value, n in zip(values, visits):
        if n > 0:
            value /= n
    return values
