# Model-written. Expected: tail-not-updated
# The loop ends when t reaches T, not when tau does.
def n_step_q(episodes, q0, gamma, alpha, n):
    Q = q0
    for episode in episodes:
        S, A, R, _ = map(list, zip(*episode))
        T, t = len(S), 0
        while t < T:
            tau = t - n + 1
            if tau >= 0:
                G = sum(gamma**i * r for i, r in enumerate(R[tau : tau + n]))
                if tau + n < T:
                    G = G + gamma**n * Q[S[tau + n]][A[tau + n]]
                Q[S[tau]][A[tau]] += alpha * (G - Q[S[tau]][A[tau]])
            t += 1
    return Q
