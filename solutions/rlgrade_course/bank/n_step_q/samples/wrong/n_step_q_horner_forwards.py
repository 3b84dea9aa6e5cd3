# Model-written. Expected: discount-reversed
# Folds the rewards forwards, so the window's last reward is discounted least.
def n_step_q(episodes, q0, gamma, alpha, n):
    Q = q0.tolist()
    for ep in episodes:
        for t, step in enumerate(ep):
            G = 0
            for x in ep[t : t + n]:
                G = gamma * G + x.reward
            if t + n < len(ep):
                G += gamma**n * Q[ep[t + n].state][ep[t + n].action]
            row = Q[step.state]
            row[step.action] += alpha * (G - row[step.action])
    return Q
