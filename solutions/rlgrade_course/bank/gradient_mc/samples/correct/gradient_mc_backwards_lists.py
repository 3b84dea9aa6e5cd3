# Model-written. Expected: correct
# Backwards, without numpy.


def gradient_mc(episodes, features, w0, gamma, alpha):
    w = list(w0)
    for episode in episodes:
        G = 0
        for s, _, r, _ in episode[::-1]:
            G = r + gamma * G
            error = G - sum(x * y for x, y in zip(features[s], w))
            w = [y + alpha * error * x for x, y in zip(features[s], w)]
    return w
