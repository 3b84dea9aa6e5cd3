# Model-written. Expected: last-visit
# Walking backwards, the seen-set keeps each state's last visit.
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    V = np.zeros(n_states)
    N = np.zeros(n_states)
    for episode in episodes:
        G = 0
        visited = set()
        for s, a, r, _ in reversed(episode):
            G = gamma * G + r
            if s not in visited:
                visited.add(s)
                N[s] += 1
                V[s] += (G - V[s]) / N[s]
    return V
