# Model-written. Expected: correct
import numpy as np


def policy_iteration(P, R, gamma):
    n_states, n_actions = R.shape
    V = np.zeros(n_states)
    pi = [0] * n_states
    policy_stable = False
    while not policy_stable:
        delta = 1
        while delta > 1e-11:
            delta = 0
            for s in range(n_states):
                v = V[s]
                V[s] = R[s, pi[s]] + gamma * np.dot(P[s, pi[s]], V)
                delta = max(delta, abs(v - V[s]))
        policy_stable = True
        for s in range(n_states):
            q = [R[s, a] + gamma * np.dot(P[s, a], V) for a in range(n_actions)]
            if max(q) - q[pi[s]] > 1e-9:
                pi[s] = q.index(max(q))
                policy_stable = False
        print("policy:", pi)
    return V.tolist(), pi
