# Model-written. Expected: unlisted
# Anything within 0.001 of the best counts as a tie.


def greedy_policy(q):
    return (q >= q.max(axis=1, keepdims=True) - 1e-3).argmax(axis=1)
