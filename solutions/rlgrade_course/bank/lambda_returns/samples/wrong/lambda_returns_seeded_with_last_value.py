# Model-written. Expected: terminal-bootstrap
# After the final step it reads the value of the state that was left.
from collections import deque


def lambda_returns(episode, v, gamma, lam):
    G = v[episode[-1].state]
    following = G
    out = deque()
    for step in episode[::-1]:
        G = step.reward + gamma * ((1 - lam) * following + lam * G)
        following = v[step.state]
        out.appendleft(G)
    return list(out)
