# Model-written. Expected: correct
def greedy_policy(q):
    return tuple(max((x, a) for a, x in enumerate(row))[1] for row in q)
