# Model-written. Expected: short-episodes-dropped
# A guard skips episodes with fewer than n steps.
import functools


def n_step_td(episodes, v0, gamma, alpha, n):
    V = dict(enumerate(v0))
    for episode in episodes:
        if len(episode) < n:
            continue
        for t, step in enumerate(episode):
            ahead = episode[t:][:n]
            G = functools.reduce(
                lambda g, x: x.reward + gamma * g, ahead[::-1], V.get(ahead[-1].next_state, 0)
            )
            V[step.state] += alpha * (G - V[step.state])
    return V
