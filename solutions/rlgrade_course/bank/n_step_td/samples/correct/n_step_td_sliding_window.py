# Model-written. Expected: correct
import collections


def n_step_td(episodes, v0, gamma, alpha, n):
    def learn(window, tail):
        for x in reversed(window):
            tail = x.reward + gamma * tail
        s = window.popleft().state
        v0[s] += alpha * (tail - v0[s])

    for ep in episodes:
        window = collections.deque()
        for x in ep:
            window.append(x)
            if len(window) == n and x.next_state is not None:
                learn(window, v0[x.next_state])
        while window:
            learn(window, 0)
    return v0
