# Model-written. Expected: explores-others-only
# The others share all of epsilon.


def epsilon_greedy_policy(q, epsilon):
    policy = {}
    for s, row in enumerate(q):
        best = max(range(len(row)), key=lambda a: (row[a], a))
        policy[s] = [epsilon / (len(row) - 1)] * len(row)
        policy[s][best] = 1 - epsilon
    return policy
