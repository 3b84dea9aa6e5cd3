# Model-written. Expected: first-visit-by-pair
# First visits are judged by (state, action), so a revisit with a new action counts.
def first_visit_mc(episodes, n_states, gamma):
    v, n = [0.0] * n_states, [0] * n_states
    for episode in episodes:
        pairs = [(x.state, x.action) for x in episode]
        g = 0.0
        for t in reversed(range(len(episode))):
            s, a, r, _ = episode[t]
            g = r + gamma * g
            if (s, a) not in pairs[:t]:
                n[s] += 1
                v[s] += (g - v[s]) / n[s]
    return v
