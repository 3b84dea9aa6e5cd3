# Needs: about_concepts

# %% [markdown]
# ## A constant step size
#
# MC uses a constant $\alpha$ between 0 and 1, and the returns are random. What holds?
#
# Choose **all** that apply.
#
# - **A** The estimate can follow a true value that changes over time.
# - **B** All the returns so far count equally.
# - **C** The estimate settles at the true value, with probability 1.
# - **D** The initial value's weight shrinks towards 0.
# - **E** The order in which the returns came matters.

# %%
# BEGIN SOLUTION
q20_constant = "A, D, E"
# END SOLUTION
