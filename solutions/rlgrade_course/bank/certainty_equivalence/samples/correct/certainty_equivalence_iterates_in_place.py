# Model-written. Expected: correct
from collections import defaultdict


def certainty_equivalence(episodes, n_states, n_actions, gamma):
    outcomes = defaultdict(list)
    for episode in episodes:
        for step in episode:
            outcomes[step.state].append((step.reward, step.next_state))
    V = defaultdict(float)
    while True:
        delta = 0
        for s, seen in outcomes.items():
            new = sum(r + gamma * V[nxt] for r, nxt in seen) / len(seen)
            delta = max(delta, abs(new - V[s]))
            V[s] = new
        if delta < 1e-6:
            return V
