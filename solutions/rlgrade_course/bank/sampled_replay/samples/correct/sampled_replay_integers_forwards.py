# Model-written. Expected: correct
import numpy as np


def mc_pass(v, episode, gamma, alpha):
    returns = [0.0]
    for step in reversed(episode):
        returns.append(step.reward + gamma * returns[-1])
    for step in episode:
        v[step.state] += alpha * (returns.pop() - v[step.state])


def td_pass(v, episode, gamma, alpha):
    for s, _, r, nxt in episode:
        v[s] += alpha * (r + (0 if nxt is None else gamma * v[nxt]) - v[s])


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    update = {"mc": mc_pass, "td": td_pass}[method]
    v = np.zeros(n_states)
    for _ in range(n_draws):
        update(v, episodes[rng.integers(len(episodes))], gamma, alpha)
    return v
