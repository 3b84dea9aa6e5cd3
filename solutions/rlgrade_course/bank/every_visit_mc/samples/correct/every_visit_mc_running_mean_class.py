# Model-written. Expected: correct
from dataclasses import dataclass


@dataclass
class RunningMean:
    n: int = 0
    mean: float = 0.0

    def add(self, x):
        self.n += 1
        self.mean += (x - self.mean) / self.n


def every_visit_mc(episodes, n_states, gamma):
    stats = [RunningMean() for _ in range(n_states)]
    for episode in episodes:
        g = 0.0
        for step in reversed(episode):
            g = step.reward + gamma * g
            stats[step.state].add(g)
    return tuple(m.mean for m in stats)
