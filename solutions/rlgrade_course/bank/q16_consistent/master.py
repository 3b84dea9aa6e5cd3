# Needs: about_concepts

# %% [markdown]
# ## Consistency
#
# Episodes keep coming, and every state is visited infinitely often. Which estimates converge to the
# true values, in every episodic Markov world?
#
# Choose **all** that apply.
#
# - **A** First-visit MC
# - **B** Every-visit MC
# - **C** TD(0) with $\alpha = 0.5$
# - **D** TD(0) with $\alpha = 1/N(s)$
# - **E** Certainty equivalence

# %%
# BEGIN SOLUTION
q16_consistent = "A, B, D, E"
# END SOLUTION
