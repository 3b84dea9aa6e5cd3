# Model-written. Expected: every-visit-for-first
# A state is looked for among Step tuples, and never found.


def first_visit_mc(episodes, n_states, gamma):
    v, n = [0.0] * n_states, [0] * n_states
    for ep in episodes:
        g = 0
        for t in reversed(range(len(ep))):
            s = ep[t].state
            g = ep[t].reward + gamma * g
            if s not in ep[:t]:
                n[s] += 1
                v[s] += (g - v[s]) / n[s]
    return v
