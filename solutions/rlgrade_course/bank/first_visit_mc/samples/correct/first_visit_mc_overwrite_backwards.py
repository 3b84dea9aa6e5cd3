# Model-written. Expected: correct
import collections
import statistics


def first_visit_mc(episodes, n_states, gamma):
    samples = collections.defaultdict(list)
    for ep in episodes:
        g, earliest = 0, {}
        while ep:
            s, _, r, _ = ep.pop()
            g = earliest[s] = r + gamma * g
        for s in earliest:
            samples[s].append(earliest[s])
    return {s: statistics.fmean(x) for s, x in samples.items()}
