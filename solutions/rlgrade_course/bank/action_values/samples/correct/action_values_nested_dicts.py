# Model-written. Expected: correct
import math


def action_values(P, R, v, gamma):
    Q = {}
    for state in range(len(R)):
        Q[state] = {}
        for action in range(len(R[state])):
            future = math.fsum(p * x for p, x in zip(P[state][action], v))
            Q[state][action] = R[state][action] + gamma * future
    return Q
