# Model-written. Expected: correct
import statistics


def mc_q(episodes, n_states, n_actions, gamma):
    data = {}
    for ep in episodes:
        g, first = 0, {}
        for s, a, r, _ in reversed(ep):
            first[s, a] = g = r + gamma * g
        for (s, a), g in first.items():
            data.setdefault(s, {}).setdefault(a, []).append(g)
    return {s: {a: statistics.fmean(g) for a, g in row.items()} for s, row in data.items()}
