# Model-written. Expected: correct
import collections


class Mean:
    n = 0
    value = 0

    def add(self, x):
        self.n += 1
        self.value += (x - self.value) / self.n


def every_visit_mc(episodes, n_states, gamma):
    means = collections.defaultdict(Mean)
    for step in reversed([x for ep in episodes for x in ep]):
        if step.next_state is None:
            g = 0.0
        g = step.reward + gamma * g
        means[step.state].add(g)
    return {s: m.value for s, m in means.items()}
