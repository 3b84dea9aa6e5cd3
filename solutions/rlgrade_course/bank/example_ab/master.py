# %% [markdown]
# ## Example: AB
#
# Two states, and γ = 1. Eight episodes: "A, 0, B, 0" once, "B, 1" six times, and "B, 0" once.
