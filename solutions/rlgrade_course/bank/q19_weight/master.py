# Needs: about_concepts

# %% [markdown]
# ## The weight of a return
#
# You update $V \leftarrow V + \alpha\, (G - V)$ with $\alpha = 0.25$, for ten returns in turn. $V$
# is then a weighted sum of its initial value and those returns. What is the weight of the ninth
# return?
#
# Give **one number, to 4 decimals**.

# %%
# BEGIN SOLUTION
q19_weight = "3/16"
# END SOLUTION
