# Model-written. Expected: correct
from collections import defaultdict
from statistics import fmean


def first_visit_mc(episodes, n_states, gamma):
    samples = defaultdict(list)
    for ep in episodes:
        earliest = {}
        ret = 0.0
        for s, _, r, _ in ep[::-1]:
            ret = r + gamma * ret
            earliest[s] = ret  # an earlier visit overwrites a later one
        for s, ret in earliest.items():
            samples[s].append(ret)
    return {s: fmean(xs) for s, xs in samples.items()}
