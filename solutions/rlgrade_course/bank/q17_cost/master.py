# Needs: about_concepts

# %% [markdown]
# ## What an update costs
#
# There are $S$ states, any state may follow any other, and an episode has $L$ steps.
#
# Say **true or false for each**.
#
# 1. The time for one TD(0) update does not grow with $S$.
# 2. MC needs time of the order $L^2$ to find all the returns of an episode.
# 3. One DP sweep over all states takes time of the order $S$.
# 4. Solving the certainty-equivalence model by elimination takes time of the order $S^3$.
# 5. MC must wait for an episode's end before it can update from it.

# %%
# BEGIN SOLUTION
q17_cost = [True, False, False, True, True]
# END SOLUTION
