# Needs: about_concepts

# %% [markdown]
# ## Continuing tasks
#
# A task never ends, and $\gamma < 1$. Which methods work on it as they are, without cutting returns
# short?
#
# Choose **all** that apply.
#
# - **A** DP
# - **B** MC
# - **C** TD(0)
# - **D** Certainty equivalence

# %%
# BEGIN SOLUTION
q13_continuing = "A, C, D"
# END SOLUTION
