# Needs: about_concepts

# %% [markdown]
# ## α = 0 and α = 1
#
# TD(0) runs on episodes that end, and that keep visiting every state.
#
# Say **true or false for each**.
#
# 1. With $\alpha = 0$, $V$ reaches the true values from any start, if nothing is random.
# 2. With $\alpha = 1$, an update replaces $V(s)$ by its target.
# 3. With $\alpha = 1$, $V$ reaches the true values from any start, if nothing is random.
# 4. With $\alpha = 1$, $V$ settles at the true values even if the rewards are random.
# 5. With $\alpha = 0$, $V$ stays as it began even if the rewards are random.

# %%
# BEGIN SOLUTION
q22_extremes = [False, True, True, False, True]
# END SOLUTION
