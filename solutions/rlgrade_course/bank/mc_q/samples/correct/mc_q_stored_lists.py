# Model-written. Expected: correct
import statistics
from collections import defaultdict


def mc_q(episodes, n_states, n_actions, gamma):
    returns = defaultdict(list)
    for episode in episodes:
        pairs = [(x.state, x.action) for x in episode]
        G = 0
        for t in range(len(episode) - 1, -1, -1):
            G = gamma * G + episode[t].reward
            if pairs[t] not in pairs[:t]:
                returns[pairs[t]].append(G)
    return {pair: statistics.fmean(gs) for pair, gs in returns.items()}
