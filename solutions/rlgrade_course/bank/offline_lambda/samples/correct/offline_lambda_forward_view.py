# Model-written. Expected: correct
import numpy as np


def targets(episode, V, gamma, lam):
    G = [episode[-1].reward]
    for step in episode[-2::-1]:
        G.append(step.reward + gamma * (1 - lam) * V[step.next_state] + gamma * lam * G[-1])
    return np.array(G[::-1])


def offline_lambda(episodes, v0, gamma, alpha, lam):
    for episode in episodes:
        states = [step.state for step in episode]
        np.add.at(v0, states, alpha * (targets(episode, v0, gamma, lam) - v0[states]))
    return v0
