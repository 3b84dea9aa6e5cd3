# Needs: about_concepts

# %% [markdown]
# ## Value iteration and policy iteration
#
# With $\gamma < 1$, why do the two reach the same value?
#
# Choose **one**.
#
# - **A** They pass through the same values on the way.
# - **B** Every world has just one optimal policy, and both of them find it.
# - **C** Each iterate of value iteration is the exact value of its greedy policy.
# - **D** Both end at a solution of the Bellman optimality equation, which has only one.
# - **E** They do so only if both start from $V = 0$.

# %%
# BEGIN SOLUTION
q28_same_value = "D"
# END SOLUTION
