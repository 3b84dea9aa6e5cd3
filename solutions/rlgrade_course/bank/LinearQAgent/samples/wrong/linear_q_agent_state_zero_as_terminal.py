# Model-written. Expected: state-zero-as-terminal
# State 0 is false.

import random


class LinearQAgent:
    def __init__(self, features, w0, gamma, alpha, epsilon, rng):
        self.x, self.w = features, w0
        self.gamma, self.alpha, self.epsilon = gamma, alpha, epsilon

    def q_values(self, state):
        return [x @ self.w for x in self.x[state]]

    def act(self, state):
        q = self.q_values(state)
        if random.random() < self.epsilon:
            return random.randrange(len(q))
        return random.choice([a for a, value in enumerate(q) if value == max(q)])

    def learn(self, state, action, reward, next_state):
        if next_state:
            reward += self.gamma * max(self.q_values(next_state))
        delta = reward - self.q_values(state)[action]
        self.w += self.alpha * delta * self.x[state, action]
        return self
