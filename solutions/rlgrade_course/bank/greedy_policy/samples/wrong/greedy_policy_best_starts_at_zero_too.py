# Model-written. Expected: max-starts-too-high
# The best value starts at 0, so all-negative rows give action 0.


def greedy_policy(q):
    actions = []
    for row in q:
        best, choice = 0, 0
        for a, value in enumerate(row):
            if value > best:
                best, choice = value, a
        actions.append(choice)
    return actions
