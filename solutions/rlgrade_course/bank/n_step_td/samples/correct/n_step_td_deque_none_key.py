# Model-written. Expected: correct
from collections import deque


def n_step_td(episodes, v0, gamma, alpha, n):
    V = dict(enumerate(v0))
    V[None] = 0.0

    def learn(queue):
        target = sum(gamma**k * x.reward for k, x in enumerate(queue))
        target += gamma ** len(queue) * V[queue[-1].next_state]
        s = queue.popleft().state
        V[s] = (1 - alpha) * V[s] + alpha * target

    for episode in episodes:
        queue = deque()
        for step in episode:
            queue.append(step)
            if len(queue) == n:
                learn(queue)
        while queue:
            learn(queue)
    return V
