# Model-written. Expected: correct
import numpy as np


# For every state and episode, works out all the returns afresh with explicit powers.
def power(x, n):
    result = 1.0
    for _ in range(n):
        result = result * x
    return result


def all_returns(episode, gamma):
    result = []
    for t in range(len(episode)):
        total = 0.0
        for k in range(t, len(episode)):
            total = total + power(gamma, k - t) * episode[k].reward
        result = result + [total]
    return result


def first_visit_mc(episodes, n_states, gamma):
    values = []
    for state in range(n_states):
        found = []
        mean = 0.0
        for episode in episodes:
            returns = np.array(all_returns(episode, gamma))
            where = np.where(np.array([step.state for step in episode]) == state)[0]
            if len(where) > 0:
                found = found + [returns[np.min(where)]]
                mean = np.mean(found)
        values.append(mean)
    return values
