# Model-written. Expected: correct
import itertools
import math
import statistics


def samples(episodes, s, gamma):
    for ep in episodes:
        tail = list(itertools.dropwhile(lambda x: x.state != s, ep))
        if tail:
            yield math.fsum(x.reward * gamma**k for k, x in enumerate(tail))


def first_visit_mc(episodes, n_states, gamma):
    return tuple(statistics.mean(list(samples(episodes, s, gamma)) or [0]) for s in range(n_states))
