# Model-written. Expected: correct
from dataclasses import dataclass

from rlgrade_kit import Step


@dataclass
class Agent:
    values: list
    gamma: float
    alpha: float
    lam: float

    def run(self, episode):
        history = []
        for step in episode:
            history.insert(0, step.state)
            delta = self.td_error(step)
            for age, s in enumerate(history):
                self.values[s] += self.alpha * delta * (self.gamma * self.lam) ** age

    def td_error(self, step: Step):
        after = 0.0 if step.next_state is None else self.values[step.next_state]
        return step.reward + self.gamma * after - self.values[step.state]


def td_lambda(episodes, v0, gamma, alpha, lam):
    agent = Agent(v0.tolist(), gamma, alpha, lam)
    for episode in episodes:
        agent.run(episode)
    return agent.values
