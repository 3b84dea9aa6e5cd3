# Model-written. Expected: correct
def eliminate(rows):
    n = len(rows)
    for i in range(n):
        pivot = max(range(i, n), key=lambda k: abs(rows[k][i]))
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [x / rows[i][i] for x in rows[i]]
        for k in range(n):
            if k != i:
                rows[k] = [x - rows[k][i] * y for x, y in zip(rows[k], rows[i])]
    return [row[-1] for row in rows]


def solve_policy(P, R, policy, gamma):
    rows = []
    for s, probs in enumerate(policy):
        row = [
            (s == t) - gamma * sum(w * P[s][a][t] for a, w in enumerate(probs))
            for t in range(len(P))
        ]
        rows.append(row + [sum(w * r for w, r in zip(probs, R[s]))])
    return tuple(eliminate(rows))
