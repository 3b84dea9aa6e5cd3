# Model-written. Expected: correct
import itertools

import numpy as np


class Learner:
    def __init__(self, v):
        self.w = np.float32(v)
        self.z = np.zeros_like(self.w)

    def observe(self, x, gamma, alpha, lam):
        self.z *= gamma * lam
        self.z[x.state] += 1
        future = 0 if x.next_state is None else self.w[x.next_state]
        self.w += alpha * (x.reward + gamma * future - self.w[x.state]) * self.z
        if x.next_state is None:
            self.z.fill(0)


def td_lambda(episodes, v0, gamma, alpha, lam):
    agent = Learner(v0)
    for x in itertools.chain(*episodes):
        agent.observe(x, gamma, alpha, lam)
    return agent.w
