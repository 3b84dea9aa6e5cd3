# Model-written. Expected: signed-change
# Evaluation stops as soon as no value rises.
import numpy as np


class Solver:
    def __init__(self, P, R, gamma):
        self.P, self.R, self.gamma = P, R, gamma
        self.pi = np.zeros(len(R), dtype=int)

    def q(self, V):
        return self.R + self.gamma * self.P @ V

    def evaluate(self):
        V = np.zeros(len(self.pi))
        while True:
            new = self.q(V)[np.arange(len(V)), self.pi]
            if np.max(new - V) < 1e-11:
                return new
            V = new

    def improve(self, V):
        Q = self.q(V)
        better = Q.max(1) > Q[np.arange(len(V)), self.pi] + 1e-9
        self.pi[better] = Q.argmax(1)[better]
        return better.any()


def policy_iteration(P, R, gamma):
    solver = Solver(P, R, gamma)
    for _ in range(50):
        V = solver.evaluate()
        if not solver.improve(V):
            break
    return V, solver.pi
