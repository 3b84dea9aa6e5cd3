# %% [markdown]
# ## Example: the Mars rover
#
# Seven states in a row. Leaving s1 pays 1 and leaving s7 pays 10, and either ends the episode. We
# have seen one episode:
#
#     s3, 0, s2, 0, s2, 0, s1, 1, end
#
# In code, `rover_episodes()` gives a list that holds this episode, and `mars_rover()` the world.
# Action 0 is left and 1 is right.

# %%
from rlgrade_kit.worlds import mars_rover, rover_episodes
