# Model-written. Expected: first-visit-ever
# The visited flags are made once, not once an episode.
def first_visit_mc(episodes, n_states, gamma):
    total = [0.0] * n_states
    count = [0] * n_states
    visited = [False] * n_states
    for ep in episodes:
        for t in range(len(ep)):
            s = ep[t].state
            if visited[s]:
                continue
            visited[s] = True
            count[s] += 1
            for k in range(t, len(ep)):
                total[s] += gamma ** (k - t) * ep[k].reward
    return [total[s] / max(count[s], 1) for s in range(n_states)]
