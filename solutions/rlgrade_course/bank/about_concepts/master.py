# Needs: about_answers

# %% [markdown]
# ## Concept questions
#
# Worlds are finite and values are kept in a table. DP is dynamic programming (policy evaluation by
# Bellman backups), and MC is Monte Carlo.
