# Model-written. Expected: max-for-taken-action
# The bootstrap takes the maximum over actions.


def n_step_q(episodes, q0, gamma, alpha, n):
    for ep in episodes:
        for t, (s, a, _, _) in enumerate(ep):
            g = max(q0[ep[t + n].state]) if t + n < len(ep) else 0
            for x in ep[t : t + n][::-1]:
                g = x.reward + gamma * g
            q0[s, a] += alpha * (g - q0[s, a])
    return q0
