# Needs: value_iteration, about_studies, example_maze

# %% [markdown] tags=["notebook"]
# ## Value iteration, sweep by sweep
#
# In the two-exit maze, each cell shows its value, and an arrow for the greedy action. Watch s2: it
# settles for the near exit until news of the far one arrives. Which is final first, the policy or
# the values?

# %% tags=["notebook"]
from rlgrade_kit.studies import planning as studies

result = studies.sweeps(value_iteration)
