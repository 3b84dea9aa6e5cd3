# %% [markdown]
# ## Example: AB
#
# Two states, and $\gamma = 1$. Eight episodes: "A, 0, B, 0" once, "B, 1" six times, and "B, 0"
# once.
#
# In code, `ab_episodes()` gives the eight, with A as state 0 and B as state 1.

# %%
from rlgrade_kit.worlds import ab_episodes
