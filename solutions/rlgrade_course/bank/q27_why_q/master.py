# Needs: about_concepts

# %% [markdown]
# ## Why Q
#
# You have no model, and want to act greedily. Why learn $Q$ and not $V$?
#
# Choose **one**.
#
# - **A** $V$ does not say what each action pays or where it leads.
# - **B** Estimates of $Q$ have less variance than those of $V$, from the same episodes.
# - **C** $V$ cannot be estimated without a model.
# - **D** $Q$ has fewer entries to learn.
# - **E** Learning $Q$ needs no exploration, since every action has a value of its own.

# %%
# BEGIN SOLUTION
q27_why_q = "A"
# END SOLUTION
