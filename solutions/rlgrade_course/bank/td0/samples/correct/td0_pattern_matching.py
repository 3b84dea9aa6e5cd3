# Model-written. Expected: correct

from rlgrade_kit import Step


def td0(episodes, v0, gamma, alpha):
    history = []
    for step in sum(episodes, []):
        match step:
            case Step(s, _, r, None):
                target = r
            case Step(s, _, r, following):
                target = r + gamma * v0[following]
        history.append(s)
        lr = 1 / history.count(s) if alpha is None else alpha
        v0[s] -= lr * (v0[s] - target)
    print("updates:", len(history))
    return v0.tolist()
