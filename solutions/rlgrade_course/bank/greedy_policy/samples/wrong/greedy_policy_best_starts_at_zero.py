# Model-written. Expected: max-starts-too-high
# The running maximum starts at 0, so a row of negative values gives action 0.
def greedy_policy(q):
    actions = []
    for row in q:
        best, best_value = 0, 0
        for a, value in enumerate(row):
            if value > best_value:
                best, best_value = a, value
        actions.append(best)
    return actions
