# Needs: about_concepts

# %% [markdown]
# ## What batch TD finds
#
# On any fixed set of episodes, what does batch TD(0) converge to?
#
# Choose **one**.
#
# - **A** The true value of the policy.
# - **B** The $V$ with the least squared error on the seen returns.
# - **C** The $V$ with the least sum of squared TD errors on the seen steps.
# - **D** The mean immediate reward seen in each state.
# - **E** The exact value in the maximum-likelihood model of the seen steps.

# %%
# BEGIN SOLUTION
q24_batch_td_fit = "E"
# END SOLUTION
