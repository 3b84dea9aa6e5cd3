# Model-written. Expected: correct
import collections
import itertools


def sweeps(steps, gamma, alpha):
    v = collections.Counter()
    while True:
        d = collections.Counter()
        for (s, _, r, j), times in steps.items():
            d[s] += times * alpha * (r + gamma * v[j] - v[s])
        v.update(d)
        yield dict(v), max(map(abs, d.values()), default=0)


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    steps = collections.Counter(itertools.chain(*episodes))
    v = {}
    for v, change in itertools.islice(sweeps(steps, gamma, alpha), max_sweeps):
        if change < tol:
            break
    return v
