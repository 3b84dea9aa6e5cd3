# Model-written. Expected: v0-ignored, gamma-ignored
# Starts from an empty table and sums the rewards undiscounted.
from collections import defaultdict


def n_step_td(episodes, v0, gamma, alpha, n):
    V = defaultdict(float)
    for episode in episodes:
        rewards = [step.reward for step in episode]
        for t, step in enumerate(episode):
            G = sum(rewards[t : t + n])
            if t + n < len(episode):
                G += V[episode[t + n].state]
            V[step.state] += alpha * (G - V[step.state])
    return V
