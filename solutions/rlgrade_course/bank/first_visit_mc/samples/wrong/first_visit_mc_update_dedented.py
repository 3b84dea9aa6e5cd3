# Model-written. Expected: only-start-state
# The update sits after the backwards loop, so only the first state gets it.
import numpy as np


def first_visit_mc(episodes, n_states, gamma):
    V = np.zeros(n_states)
    N = np.zeros(n_states)
    for episode in episodes:
        G = 0
        for t in reversed(range(len(episode))):
            s = episode[t].state
            G = episode[t].reward + gamma * G
        if s not in [x.state for x in episode[:t]]:
            N[s] += 1
            V[s] += (G - V[s]) / N[s]
    return V
