# Model-written. Expected: returns-reversed
# The result is left in reverse order.


def lambda_returns(episode, v, gamma, lam):
    out = [episode[-1].reward]
    for x in episode[-2::-1]:
        out.append(x.reward + gamma * ((1 - lam) * v[x.next_state] + lam * out[-1]))
    return out
