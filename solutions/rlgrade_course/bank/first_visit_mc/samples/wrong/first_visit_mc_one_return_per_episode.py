# Model-written. Expected: whole-episode-return
# Every state in an episode gets the return from its start.
def first_visit_mc(episodes, n_states, gamma):
    scores = [[] for _ in range(n_states)]
    for episode in episodes:
        score = sum(gamma**t * step.reward for t, step in enumerate(episode))
        for s in {step.state for step in episode}:
            scores[s].append(score)
    return [sum(x) / len(x) if x else 0.0 for x in scores]
