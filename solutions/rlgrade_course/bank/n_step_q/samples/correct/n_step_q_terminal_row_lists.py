# Model-written. Expected: correct
from rlgrade_kit import Step


def n_step_q(episodes, q0, gamma, alpha, n):
    Q = q0.tolist() + [[0.0] * q0.shape[1]]
    end = Step(len(q0), 0, 0.0, None)
    for episode in episodes:
        padded = episode + [end]
        for t, step in enumerate(episode):
            *middle, last = padded[t : t + n + 1]
            G = Q[last.state][last.action]
            for x in middle[::-1]:
                G = x.reward + gamma * G
            Q[step.state][step.action] *= 1 - alpha
            Q[step.state][step.action] += alpha * G
    return Q
