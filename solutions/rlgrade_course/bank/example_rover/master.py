# %% [markdown]
# ## Example: the Mars rover
#
# Seven states in a row. Leaving s1 pays 1 and leaving s7 pays 10, and either ends the episode. We
# have seen one episode:
#
#     s3, 0, s2, 0, s2, 0, s1, 1, end
