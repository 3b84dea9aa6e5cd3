# %% [markdown] tags=["notebook"]
# ## Example: the bigger maze
#
# It has 76 states, slippery moves, coins and traps, and $\gamma = 0.95$. An estimate's error is its
# root mean square (RMS) distance from the true values, with each state weighted by how often it is
# visited.
