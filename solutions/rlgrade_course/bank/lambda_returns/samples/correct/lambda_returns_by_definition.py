# Model-written. Expected: correct


def lambda_returns(episode, v, gamma, lam):
    out = []
    for t in range(len(episode)):
        total, targets = 0, []
        for k, (_, _, r, j) in enumerate(episode[t:]):
            total += gamma**k * r
            targets.append(total + (0 if j is None else gamma ** (k + 1) * v[j]))
        out.append(
            (1 - lam) * sum(lam**k * g for k, g in enumerate(targets[:-1]))
            + lam ** (len(targets) - 1) * total
        )
    return tuple(out)
