# Model-written. Expected: correct
def td_lambda(episodes, v0, gamma, alpha, lam):
    V = {s: float(x) for s, x in enumerate(v0) if x}
    for number, episode in enumerate(episodes):
        E = {}
        for step in episode:
            error = step.reward + gamma * V.get(step.next_state, 0) - V.get(step.state, 0)
            E[step.state] = E.get(step.state, 0) + 1
            for s in E:
                V[s] = V.get(s, 0) + alpha * error * E[s]
                E[s] *= gamma * lam
        print("episode", number, "touched", len(E), "states")
    return V
