# Model-written. Expected: correct
class Planner:
    def __init__(self, P, R, gamma):
        self.P, self.R, self.gamma = P, R, gamma
        self.states = range(R.shape[0])
        self.moves = range(R.shape[1])
        self.V = {s: 0.0 for s in self.states}

    def q(self, s, a):
        return self.R[s, a] + self.gamma * sum(self.P[s, a, t] * x for t, x in self.V.items())

    def sweep(self):
        new = {s: max(self.q(s, a) for a in self.moves) for s in self.states}
        change = max(abs(new[s] - self.V[s]) for s in self.states)
        self.V = new
        return change

    def best(self):
        return {s: max(self.moves, key=lambda a: self.q(s, a)) for s in self.states}


def value_iteration(P, R, gamma, max_sweeps, tol):
    planner = Planner(P, R, gamma)
    for _ in range(max_sweeps):
        if planner.sweep() < tol:
            break
    return planner.V, planner.best()
