# Model-written. Expected: correct
import numpy as np


class Agent:
    def __init__(self, v0, gamma, alpha):
        self.v = v0.astype(np.float32)
        self.n = np.zeros(len(v0), dtype=np.float32)
        self.gamma = np.float32(gamma)
        self.alpha = alpha

    def learn(self, state, action, reward, next_state):
        self.n[state] += 1
        lr = np.float32(1 / self.n[state] if self.alpha is None else self.alpha)
        future = np.float32(0) if next_state is None else self.v[next_state]
        self.v[state] += lr * (np.float32(reward) + self.gamma * future - self.v[state])


def td0(episodes, v0, gamma, alpha):
    agent = Agent(v0, gamma, alpha)
    for episode in episodes:
        for step in episode:
            agent.learn(*step)
    return agent.v
