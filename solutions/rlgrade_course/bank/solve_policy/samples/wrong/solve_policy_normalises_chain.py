# Model-written. Expected: termination-renormalised
# Scales the rows of the policy's chain to sum to 1.
import numpy as np


def solve_policy(P, R, policy, gamma):
    rows, rewards = [], []
    for s in range(len(P)):
        row = policy[s] @ P[s]
        if row.sum() > 0:
            row = row / row.sum()
        rows.append(row)
        rewards.append(policy[s] @ R[s])
    return np.linalg.solve(np.eye(len(P)) - gamma * np.array(rows), rewards).tolist()
