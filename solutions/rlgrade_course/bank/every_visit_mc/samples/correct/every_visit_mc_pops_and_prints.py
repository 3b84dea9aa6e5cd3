# Model-written. Expected: correct
def every_visit_mc(episodes, n_states, gamma):
    sums = [0] * n_states
    visits = [0] * n_states
    while episodes:
        steps = episodes.pop()
        G = 0
        while steps:
            last = steps.pop()
            G = last[2] + gamma * G
            sums[last[0]] += G
            visits[last[0]] += 1
        print("episodes left:", len(episodes), "return:", G)
    print("visits", visits)
    return [x / n if n else 0 for x, n in zip(sums, visits)]
