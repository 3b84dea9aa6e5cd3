# Model-written. Expected: unlisted
# The maximum is over states.


def epsilon_greedy_policy(q, epsilon):
    best = q == q.max(axis=0, keepdims=True)
    return epsilon / q.shape[1] + (1 - epsilon) * best / best.sum(axis=1, keepdims=True)
