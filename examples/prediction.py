"""A model-written submission with one typical mistake, in first_visit_mc."""

import numpy as np

from rlgrade_kit import Step


def discounted_returns(rewards, gamma):
    returns = []
    g = 0.0
    for reward in reversed(rewards):
        g = reward + gamma * g
        returns.append(g)
    return returns[::-1]


def first_visit_mc(episodes, n_states, gamma):
    returns = [[] for _ in range(n_states)]
    for episode in episodes:
        rewards = [step.reward for step in episode]
        for step, g in zip(episode, discounted_returns(rewards, gamma)):
            seen = set()
            if step.state not in seen:
                seen.add(step.state)
                returns[step.state].append(g)
    return [np.mean(each) if each else 0.0 for each in returns]


def every_visit_mc(episodes, n_states, gamma):
    totals = np.zeros(n_states)
    counts = np.zeros(n_states)
    for episode in episodes:
        returns = discounted_returns([step.reward for step in episode], gamma)
        for step, g in zip(episode, returns):
            totals[step.state] += g
            counts[step.state] += 1
    return totals / np.maximum(counts, 1)


def incremental_mc(episodes, v0, gamma, alpha):
    v = np.array(v0, dtype=float)
    counts = np.zeros(len(v))
    for episode in episodes:
        returns = discounted_returns([step.reward for step in episode], gamma)
        for step, g in zip(episode, returns):
            counts[step.state] += 1
            step_size = 1 / counts[step.state] if alpha is None else alpha
            v[step.state] += step_size * (g - v[step.state])
    return v


def td0(episodes, v0, gamma, alpha):
    v = np.array(v0, dtype=float)
    counts = np.zeros(len(v))
    for episode in episodes:
        for state, _, reward, next_state in episode:
            counts[state] += 1
            step_size = 1 / counts[state] if alpha is None else alpha
            v_next = 0.0 if next_state is None else v[next_state]
            v[state] += step_size * (reward + gamma * v_next - v[state])
    return v


def estimate_model(episodes, n_states, n_actions):
    counts = np.zeros((n_states, n_actions))
    transitions = np.zeros((n_states, n_actions, n_states))
    rewards = np.zeros((n_states, n_actions))
    for episode in episodes:
        for state, action, reward, next_state in episode:
            counts[state, action] += 1
            rewards[state, action] += reward
            if next_state is not None:
                transitions[state, action, next_state] += 1
    divisor = np.maximum(counts, 1)
    return counts, transitions / divisor[:, :, None], rewards / divisor


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    counts, P, R = estimate_model(episodes, n_states, n_actions)
    policy = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    P_policy = np.einsum("sa,sat->st", policy, P)
    R_policy = np.einsum("sa,sa->s", policy, R)
    return np.linalg.solve(np.eye(n_states) - gamma * P_policy, R_policy)


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    visits = []
    for episode in episodes:
        returns = discounted_returns([step.reward for step in episode], gamma)
        visits += [(step.state, g) for step, g in zip(episode, returns)]
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        change = np.zeros(n_states)
        for state, g in visits:
            change[state] += alpha * (g - v[state])
        v += change
        if np.abs(change).max() < tol:
            break
    return v


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        change = np.zeros(n_states)
        for episode in episodes:
            for state, _, reward, next_state in episode:
                v_next = 0.0 if next_state is None else v[next_state]
                change[state] += alpha * (reward + gamma * v_next - v[state])
        v += change
        if np.abs(change).max() < tol:
            break
    return v


def sampled_replay(episodes, n_states, gamma, alpha, n_draws, method, rng):
    drawn = [episodes[i] for i in rng.integers(len(episodes), size=n_draws)]
    learn = incremental_mc if method == "mc" else td0
    return learn(drawn, np.zeros(n_states), gamma, alpha)


def sample_episode(env, policy, rng, max_steps):
    episode = []
    state, _ = env.reset()
    for _ in range(max_steps):
        action = rng.choice(env.action_space.n, p=policy[state])
        next_state, reward, terminated, truncated, _ = env.step(action)
        episode.append(Step(state, action, reward, None if terminated else next_state))
        if terminated or truncated:
            break
        state = next_state
    return episode
