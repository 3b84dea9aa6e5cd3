# %% [markdown]
# # Planning with a model
#
# When you know how the world works, you need no episodes: you can compute the value of any policy,
# and find the best one, by dynamic programming. These exact values are what Monte Carlo and
# temporal-difference methods try to estimate.
#
# The examples come from Stanford's CS234 (lectures 3 and 4), Claire Vernade's lecture "Model-Free
# Prediction" at UTN, and Sutton and Barto's *Reinforcement Learning* (chapter 4).
#
# ## Conventions
#
# - States and actions are ints from 0. The lectures count from 1: their s1 is our state 0.
# - `P[s, a, s2]` is the chance that action a leads from s to s2. What a row `P[s, a]` lacks to 1
#   is the chance that the episode terminates, and the value after that is 0.
# - `R[s, a]` is the expected reward of action a in state s, and γ < 1 throughout.
# - `policy[s, a]` is the chance of taking a in s. `actions[s]` is a deterministic policy: one int
#   per state.
# - Tables are float64 arrays. You may change any argument in place.
# - Return a table as an array, list, tuple or dict (by state, by `(state, action)`, or nested), in
#   any float width. A missing key counts as 0. One extra last slot of 0, or a `None` key, for the
#   terminal state is ignored.
# - An extra axis of length 1, as in a column of values, is ignored too.
# - Cases include runs of hundreds of sweeps, γ near 1, rare events, and values from 0.000001 to
#   50,000 in size. Each docstring states its accuracy, for which float32 is enough.
# - Only what you return is graded, so any method that gives the right values is right. Your
#   functions may call each other. Keep their names and the order of their arguments.
#
# ## The example
#
# The **two-exit maze** has γ = 0.9. Actions 0 to 3 move up, right, down and left, and a bump into
# a wall stays in place. Entering an exit pays it and ends the episode.
#
#     s11 s12 ##  +5
#     s8  s9  ##  s10
#     s5  +1  s6  s7
#     s1  s2  s3  s4

# %%
import numpy as np

from rlgrade_kit import Step  # noqa: F401

# %% [markdown]
# ## Iterative policy evaluation
#
# A state's value under a policy π is the expected reward plus the discounted value of where you
# land. Used as an update, this Bellman equation is a *backup*, and a *sweep* backs up every state:
#
#     V_{k+1}(s) = Σ_a π(a | s) [ R(s, a) + γ Σ_s′ P(s′ | s, a) V_k(s′) ]
#
# From zeros, V_k is the expected return of the first k steps, and it converges to V^π. With one
# state that pays 1 for ever and γ = 0.9, the sweeps give 1, 1.9, 2.71, … and the limit is 10.


# %%
def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    """Return V[S] after sweeps of Bellman backups for `policy`, starting from zeros.

    The model is P[S, A, S] and R[S, A]; what a row of P lacks to 1 is the chance of terminating,
    after which the value is 0. policy[S, A] holds probabilities, and gamma < 1.

    Sweeps are synchronous: every new value comes from the previous sweep's V. Stop after
    `max_sweeps` sweeps, or after applying one whose largest absolute change is below `tol`.
    At `tol`, stopping one sweep sooner or later is right too.

    Accuracy: 1e-5 of the size of the values, however large or tiny. Do not round or clip.
    """
    # BEGIN SOLUTION
    v = np.zeros(len(P))
    for _ in range(max_sweeps):
        previous = v
        v = (policy * (R + gamma * P @ previous)).sum(axis=1)
        if np.abs(v - previous).max() < tol:
            break
    return v
    # END SOLUTION


# %% [markdown]
# ## Exact policy evaluation
#
# Averaging the model over the policy's actions gives a matrix P^π and a vector R^π. The Bellman
# equation is then a linear system, which has exactly one solution when γ < 1:
#
#     V^π = R^π + γ P^π V^π
#
# In the maze, the best policy has V(s1) = 2.9525. If it takes a uniformly random action 20% of
# the time, V(s1) falls to 2.3941.


# %%
def solve_policy(P, R, policy, gamma):
    """Return V[S]: the exact value of `policy`.

    The model is P[S, A, S] and R[S, A]; what a row of P lacks to 1 is the chance of terminating,
    after which the value is 0. policy[S, A] holds probabilities, and gamma < 1.

    Solve the system, or iterate until the largest change is below 1e-6: both are right.

    Accuracy: 1e-4 * (1 + the largest absolute value). gamma may be 0.99, where a few hundred
    sweeps are too few.
    """
    # BEGIN SOLUTION
    P_policy = np.einsum("sa,sat->st", policy, P)
    R_policy = np.einsum("sa,sa->s", policy, R)
    return np.linalg.solve(np.eye(len(P)) - gamma * P_policy, R_policy)
    # END SOLUTION


# %% [markdown]
# ## Action values
#
# To improve a policy you must compare actions. Look one step ahead: take a, and let V speak for
# everything after that.
#
#     Q(s, a) = R(s, a) + γ Σ_s′ P(s′ | s, a) V(s′)
#
# In the maze, with the optimal values, going up from s2 takes the near exit and is worth 1. Going
# right is worth 0.9 × V(s3) = 0.9 × 3.645 = 3.2805.


# %%
def action_values(P, R, v, gamma):
    """Return Q[S, A]: the reward of each action plus the discounted expected next value.

    The model is P[S, A, S] and R[S, A]; what a row of P lacks to 1 is the chance of terminating,
    after which the value is 0. v[S] is any table of values, and gamma < 1.

    Accuracy: 1e-5 of the size of the values, however large or tiny. Do not round or clip.
    """
    # BEGIN SOLUTION
    return R + gamma * P @ v
    # END SOLUTION


# %% [markdown]
# ## Value iteration
#
# Back up the best action instead of a policy's average, and the sweeps converge to the optimal
# value V*. A policy that is greedy for V* is optimal.
#
#     V_{k+1}(s) = max_a [ R(s, a) + γ Σ_s′ P(s′ | s, a) V_k(s′) ]
#
# In the maze, news of an exit travels one cell per sweep: V(s1) is 0.9 after two sweeps, and
# reaches V*(s1) = 2.9525 after six. An iterate is not the value of its greedy policy: with one
# state that pays 1 for ever and γ = 0.9, V_1 is 1, though the only policy is worth 10.


# %%
def value_iteration(P, R, gamma, max_sweeps, tol):
    """Return (V[S], actions[S]) after sweeps of value iteration, starting from zeros.

    The model is P[S, A, S] and R[S, A]; what a row of P lacks to 1 is the chance of terminating,
    after which the value is 0. gamma < 1.

    Sweeps are synchronous: every new value comes from the previous sweep's V. Stop after
    `max_sweeps` sweeps, or after applying one whose largest absolute change is below `tol`.
    At `tol`, stopping one sweep sooner or later is right too.

    `actions` holds ints, and is greedy for the V that you return, converged or not. Any action
    whose value is within 1e-5 of the best is right.

    Accuracy: 1e-5 of the size of the values, however large or tiny. Do not round or clip.
    """
    # BEGIN SOLUTION
    v = np.zeros(len(P))
    for _ in range(max_sweeps):
        previous = v
        v = action_values(P, R, previous, gamma).max(axis=1)
        if np.abs(v - previous).max() < tol:
            break
    return v, action_values(P, R, v, gamma).argmax(axis=1)
    # END SOLUTION


# %% [markdown]
# ## Policy iteration
#
# Evaluate the policy, make it greedy for its own values, and repeat. No round makes any state
# worse, and there are finitely many policies, so this ends, at an optimal one.
#
#     evaluate:  V = V^π
#     improve:   π(s) ← argmax_a Q(s, a)        until no action changes
#
# In the maze it reaches the same V* as value iteration. From s1 it heads for the far exit, which
# is best whenever 5γ⁵ > γ, that is, for γ above 0.669.


# %%
def policy_iteration(P, R, gamma):
    """Return (V[S], actions[S]): the optimal values and an optimal policy.

    The model is P[S, A, S] and R[S, A]; what a row of P lacks to 1 is the chance of terminating,
    after which the value is 0. gamma < 1.

    Start from action 0 in every state. Switch a state's action only for a gain above 1e-9:
    otherwise rounding can make the loop flip between equally good actions for ever.

    `actions` holds ints. Any action whose value is within 1e-5 of the best is right.

    Accuracy: 1e-4 * (1 + the largest absolute value). Solve for each policy's values, or iterate
    until the largest change is below 1e-6. gamma may be 0.99, and dozens of improvements needed.
    """
    # BEGIN SOLUTION
    n_states, n_actions = R.shape
    actions = np.zeros(n_states, dtype=int)
    while True:
        v = solve_policy(P, R, np.eye(n_actions)[actions], gamma)
        q = action_values(P, R, v, gamma)
        improves = q.max(axis=1) - q[np.arange(n_states), actions] > 1e-9
        if not improves.any():
            return v, actions
        actions[improves] = q.argmax(axis=1)[improves]
    # END SOLUTION


# %% [markdown] tags=["notebook"]
# # Pictures
#
# These cells run **your** functions, and are not graded.
#
# ## Value iteration, sweep by sweep
#
# Each cell shows its value, and an arrow for the greedy action. Watch s2: it settles for the near
# exit until news of the far one arrives. Which is final first, the policy or the values?

# %% tags=["notebook"]
from rlgrade_kit.studies import planning as studies

result = studies.sweeps(value_iteration)

# %% [markdown] tags=["notebook"]
# ## Near exit or far exit?
#
# From s1 the far exit wins once γ is above 0.669. Work out the γ at which s5 changes its mind, and
# try values on either side of it.

# %% tags=["notebook"]
result = studies.discounts(policy_iteration, gammas=(0.5, 0.7, 0.9))

# %% [markdown] tags=["notebook"]
# ## A bigger maze
#
# Here a move slips with chance 0.2, and coins (+1) and traps (−1) pay on every entry. Follow the
# arrows from the bottom left corner. Does the optimal policy head for an exit? Why?

# %% tags=["notebook"]
result = studies.bigger_plan(policy_iteration)
