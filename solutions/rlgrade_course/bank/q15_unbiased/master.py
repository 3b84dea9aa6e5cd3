# Needs: about_concepts

# %% [markdown]
# ## Bias
#
# Every episode starts in $s$. Which estimates of $V(s)$ are unbiased after any fixed number of
# episodes, in every episodic world?
#
# Choose **all** that apply.
#
# - **A** Every-visit MC
# - **B** First-visit MC
# - **C** TD(0), starting from $V = 0$
# - **D** Certainty equivalence

# %%
# BEGIN SOLUTION
q15_unbiased = "B"
# END SOLUTION
