# Model-written. Expected: correct
import random


def greedy_policy(q):
    policy = {}
    for s, row in enumerate(q):
        policy[s] = random.choice([a for a in range(len(row)) if row[a] == row.max()])
    return policy
