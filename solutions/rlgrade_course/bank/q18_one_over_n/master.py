# Needs: about_concepts

# %% [markdown]
# ## The step size 1/N
#
# At every visit you update $V(s) \leftarrow V(s) + (G - V(s)) / N(s)$, where $N(s)$ counts all
# visits to $s$ so far, this one included. What is $V(s)$ then always equal to, once $s$ has been
# visited?
#
# Choose **one**.
#
# - **A** The first-visit MC estimate.
# - **B** The TD(0) estimate with $\alpha = 1/N(s)$.
# - **C** The mean of the initial value and all the returns.
# - **D** The every-visit MC estimate.
# - **E** The latest return.

# %%
# BEGIN SOLUTION
q18_one_over_n = "D"
# END SOLUTION
