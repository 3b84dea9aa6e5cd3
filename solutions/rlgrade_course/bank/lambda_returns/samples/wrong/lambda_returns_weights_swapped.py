# Model-written. Expected: lambda-inverted
# lam and 1 - lam have changed places.
def lambda_returns(episode, v, gamma, lam):
    G = [step.reward for step in episode]
    for t in reversed(range(len(G) - 1)):
        G[t] += gamma * (lam * v[episode[t].next_state] + (1 - lam) * G[t + 1])
    return G
