# Model-written. Expected: ties-not-shared
# Every best action gets the whole of 1 - epsilon.


def epsilon_greedy_policy(q, epsilon):
    best = q == q.max(axis=1, keepdims=True)
    return epsilon / q.shape[1] + (1 - epsilon) * best
