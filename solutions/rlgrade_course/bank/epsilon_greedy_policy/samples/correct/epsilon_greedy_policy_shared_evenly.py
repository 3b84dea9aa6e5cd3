# Model-written. Expected: correct
# Ties share evenly.


def epsilon_greedy_policy(q, epsilon):
    best = q == q.max(axis=1, keepdims=True)
    return epsilon / q.shape[1] + (1 - epsilon) * best / best.sum(axis=1, keepdims=True)
