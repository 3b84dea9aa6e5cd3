# Model-written. Expected: unlisted
# Finds the best state for each action.
def greedy_policy(q):
    return q.argmax(axis=0)
