# Model-written. Expected: correct
# An agent with a generator of its own. It picks among the other actions, less often.

import random


class Agent:
    def __init__(self, q, epsilon, rng):
        self.q, self.epsilon = q, epsilon
        self.random = random.Random(int(rng.integers(2**32)))

    def act(self, s):
        order = list(range(len(self.q[s])))
        self.random.shuffle(order)
        best = max(order, key=self.q[s].__getitem__)
        if self.random.random() < self.epsilon * (len(order) - 1) / len(order):
            return self.random.choice([a for a in order if a != best])
        return best


def q_learning(env, q0, gamma, alpha, epsilon, n_episodes, rng):
    agent = Agent(q0, epsilon, rng)
    for episode in range(n_episodes):
        s, _ = env.reset()
        total = 0
        while s is not None:
            a = agent.act(s)
            s2, r, terminated, truncated, _ = env.step(a)
            total += r
            if not terminated:
                r += gamma * agent.q[s2].max()
            agent.q[s, a] -= alpha * (agent.q[s, a] - r)
            s = None if terminated or truncated else s2
        print(f"episode {episode}: {total:.1f}")
    return agent.q
