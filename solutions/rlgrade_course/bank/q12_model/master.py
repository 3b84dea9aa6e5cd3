# Needs: about_concepts

# %% [markdown]
# ## Needing a model
#
# Which methods must be given the true transition probabilities and rewards?
#
# Choose **all** that apply.
#
# - **A** DP
# - **B** MC
# - **C** TD(0)
# - **D** Certainty equivalence

# %%
# BEGIN SOLUTION
q12_model = "A"
# END SOLUTION
