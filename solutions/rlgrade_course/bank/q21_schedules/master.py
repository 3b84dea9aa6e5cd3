# Needs: about_concepts

# %% [markdown]
# ## Schedules
#
# The k-th update has the step size α_k. Which schedules meet both Σ α_k = ∞ and Σ α_k² < ∞?
#
# Choose **all** that apply.
#
# - **A** 0.1
# - **B** 1/k
# - **C** 1/k²
# - **D** 1/√k
# - **E** 1/k^0.75
# - **F** 5/(k + 10)

# %%
# BEGIN SOLUTION
q21_schedules = "B, E, F"
# END SOLUTION
