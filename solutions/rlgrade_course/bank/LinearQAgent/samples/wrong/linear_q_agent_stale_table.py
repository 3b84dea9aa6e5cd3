# Model-written. Expected: unlisted
# The table goes stale.

import numpy as np


class Agent:
    def __init__(self, features, w0, gamma, alpha, epsilon, rng):
        self.__dict__.update(x=features, w=w0.astype(np.float32), gamma=gamma, alpha=alpha)
        self.epsilon, self.rng, self.Q = epsilon, rng, features @ w0

    def q_values(self, state):
        return self.Q[state]

    def act(self, state):
        row = self.Q[state]
        return self.rng.choice(len(row)) if self.rng.uniform() < self.epsilon else row.argmax()


class LinearQAgent(Agent):
    def learn(self, state, action, reward, next_state):
        after = 0 if next_state is None else self.Q[next_state].max()
        self.w += (
            self.alpha
            * (reward + self.gamma * after - self.Q[state, action])
            * self.x[state, action]
        )
