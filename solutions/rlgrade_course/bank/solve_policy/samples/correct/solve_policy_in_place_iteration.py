# Model-written. Expected: correct
import math


def solve_policy(P, R, policy, gamma):
    v = [0.0] * len(R)
    while True:
        old = v[:]
        for s in reversed(range(len(v))):
            v[s] = float(policy[s] @ (R[s] + gamma * P[s] @ v))
        if math.dist(v, old) < 1e-9:
            return v
