# Model-written. Expected: correct
# A dict of lists, with ties to the last.


def epsilon_greedy_policy(q, epsilon):
    policy = {}
    for s, row in enumerate(q):
        best = max(range(len(row)), key=lambda a: (row[a], a))
        policy[s] = [epsilon / len(row)] * len(row)
        policy[s][best] += 1 - epsilon
    return policy
