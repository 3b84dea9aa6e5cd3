# %% [markdown]
# ## Models and policies
#
# - `P[s, a, s′]` is the chance that action $a$ leads from $s$ to $s'$. What a row `P[s, a]`
#   lacks to 1 is the chance that the episode terminates, and the value after that is 0.
# - `R[s, a]` is the expected reward of action $a$ in state $s$. With a given model, $\gamma < 1$.
# - `policy[s, a]` is the chance of taking $a$ in $s$. `actions[s]` is a deterministic policy: one
#   int per state.
