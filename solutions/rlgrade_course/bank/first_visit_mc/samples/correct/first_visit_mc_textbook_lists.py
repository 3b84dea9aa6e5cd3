# Model-written. Expected: correct
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    V = np.zeros(n_states)
    Returns = [[] for _ in range(n_states)]
    for episode in episodes:
        states = [step.state for step in episode]
        G = 0.0
        for t in reversed(range(len(episode))):
            G = gamma * G + episode[t].reward
            if states[t] not in states[:t]:
                Returns[states[t]].append(G)
                V[states[t]] = np.mean(Returns[states[t]])
    return V
