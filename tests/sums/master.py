# %% [markdown]
# # Sums


# %%
def doubled(rewards):
    # BEGIN SOLUTION
    return [reward + reward for reward in rewards]
    # END SOLUTION


# %%
def negated(rewards):
    # BEGIN SOLUTION
    return [0 - reward for reward in rewards]
    # END SOLUTION
