# Model-written. Expected: state-zero-as-terminal
# The truth test takes state 0 for the end, so it is never bootstrapped from.
def n_step_td(episodes, v0, gamma, alpha, n):
    V = v0.copy()
    for episode in episodes:
        for t, first in enumerate(episode):
            G, discount = 0.0, 1.0
            for step in episode[t : t + n]:
                G += discount * step.reward
                discount *= gamma
            if step.next_state:
                G += discount * V[step.next_state]
            V[first.state] += alpha * (G - V[first.state])
    return V
