# Model-written. Expected: correct
import random


def greedy_policy(q):
    return {
        s: max((x, random.random(), a) for a, x in enumerate(row))[2] for s, row in enumerate(q)
    }
