# Model-written. Expected: correct
import itertools


def rates(alpha):
    for n in itertools.count(1):
        yield 1 / n if alpha is None else alpha


def incremental_mc(episodes, v0, gamma, alpha):
    schedule = [rates(alpha) for _ in v0]
    values = dict(enumerate(v0))
    for ep in episodes:
        stack = [0]
        for x in reversed(ep):
            stack.append(x.reward + gamma * stack[-1])
        for x in ep:
            w = next(schedule[x.state])
            values[x.state] = (1 - w) * values[x.state] + w * stack.pop()
    return values
