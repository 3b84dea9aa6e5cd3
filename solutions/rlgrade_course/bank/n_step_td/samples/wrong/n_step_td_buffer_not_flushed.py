# Model-written. Expected: tail-not-updated
# What is left in the buffer at the end is thrown away.
from collections import deque


def n_step_td(episodes, v0, gamma, alpha, n):
    V = list(v0)
    for episode in episodes:
        buffer = deque(maxlen=n)
        for step in episode:
            buffer.append(step)
            if len(buffer) == n:
                G = 0.0 if step.next_state is None else V[step.next_state]
                for x in reversed(buffer):
                    G = x.reward + gamma * G
                V[buffer[0].state] += alpha * (G - V[buffer[0].state])
    return V
