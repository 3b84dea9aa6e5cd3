# Model-written. Expected: return-leaks-across-episodes, mean-over-all-episodes
# G is never reset, and the sums are divided by the number of episodes.
import numpy as np


class Estimator:
    def __init__(self, n_states, gamma):
        self.sums = np.zeros(n_states)
        self.gamma = gamma
        self.g = 0.0
        self.n = 0

    def observe(self, episode):
        self.n += 1
        for step in reversed(episode):
            self.g = step.reward + self.gamma * self.g
            self.sums[step.state] += self.g


def every_visit_mc(episodes, n_states, gamma):
    estimator = Estimator(n_states, gamma)
    for episode in episodes:
        estimator.observe(episode)
    return estimator.sums / estimator.n
