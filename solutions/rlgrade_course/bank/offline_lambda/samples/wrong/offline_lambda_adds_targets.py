# Model-written. Expected: old-value-not-subtracted
# Adds alpha times the return itself.
def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = list(v0)
    for episode in episodes:
        new, G = V[:], episode[-1].reward
        for step in reversed(episode):
            if step.next_state is not None:
                G = step.reward + gamma * (1 - lam) * V[step.next_state] + gamma * lam * G
            new[step.state] += alpha * G
        V = new
    return V
