# Needs: about_concepts

# %% [markdown]
# ## The Markov property
#
# Which methods rely on the state being Markov?
#
# Choose **all** that apply.
#
# - **A** MC
# - **B** TD(0)
# - **C** DP
# - **D** Certainty equivalence

# %%
# BEGIN SOLUTION
q14_markov = "B, C, D"
# END SOLUTION
