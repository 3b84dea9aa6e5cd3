# Needs: about_concepts

# %% [markdown]
# ## The semi-gradient
#
# The TD error is $\delta = r + \gamma V(s') - V(s)$. Why is TD(0) called a semi-gradient method for
# $\tfrac{1}{2} \delta^2$?
#
# Choose **one**.
#
# - **A** It takes half of the step that gradient descent would take.
# - **B** It follows the gradient for one sampled step, not for the expectation over all of them.
# - **C** It leaves out how the target depends on the estimates.
# - **D** It uses only the sign of the gradient.
# - **E** It differentiates the target, and holds $V(s)$ fixed.

# %%
# BEGIN SOLUTION
q26_semi_gradient = "C"
# END SOLUTION
