# Model-written. Expected: traces-not-reset
# reset() assigns to a different attribute from the one in use.
import numpy as np


class Learner:
    def __init__(self, v0):
        self.V = v0
        self.traces = np.zeros_like(v0)

    def reset(self):
        self.trace = np.zeros_like(self.V)

    def update(self, step, gamma, alpha, lam):
        target = step.reward
        if step.next_state is not None:
            target += gamma * self.V[step.next_state]
        self.traces *= gamma * lam
        self.traces[step.state] += 1
        self.V += alpha * (target - self.V[step.state]) * self.traces


def td_lambda(episodes, v0, gamma, alpha, lam):
    learner = Learner(v0)
    for episode in episodes:
        learner.reset()
        for step in episode:
            learner.update(step, gamma, alpha, lam)
    return learner.V
