# %% [markdown]
# # control
#
# An episode is a list of `Step(state, action, reward, next_state)`. `next_state is None` means
# that it terminated.

# %%
import numpy as np

# %% [markdown]
# ## Discounted visits
#
# How much time does a policy spend in each state, if later visits count for less?
#
#     d(s) = mean over episodes of  Σ_t γ^t [s_t = s]


# %%
def discounted_visits(episodes, n_states, gamma):
    """Return d[n_states]: each state's visits, weighted by gamma**t, averaged over the episodes.

    t counts from 0 in each episode. A state is visited when it is a step's `state`.
    """
    # BEGIN SOLUTION
    d = np.zeros(n_states)
    for episode in episodes:
        for t, step in enumerate(episode):
            d[step.state] += gamma**t
    return d / len(episodes)
    # END SOLUTION


# %% [markdown]
# ## Q-learning
#
#     Q(s, a) ← Q(s, a) + α (r + γ max_b Q(s′, b) − Q(s, a))


# %%
def q_learning(episodes, q0, gamma, alpha):
    """Return Q after one update for each step, in order, starting from `q0`.

    The value after termination is 0. An episode that is cut short bootstraps as usual.
    """
    # BEGIN SOLUTION
    q = q0.copy()
    for episode in episodes:
        for s, a, r, s_next in episode:
            target = r if s_next is None else r + gamma * q[s_next].max()
            q[s, a] += alpha * (target - q[s, a])
    return q
    # END SOLUTION
