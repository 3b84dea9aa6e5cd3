# Needs: every_visit_mc, certainty_equivalence, about_studies, example_bigger_maze

# %% [markdown] tags=["notebook"]
# ## Batch MC against batch TD, on many batches
#
# Batch MC converges to every-visit MC, and batch TD to certainty equivalence. We compare these
# limits on many batches from the bigger maze. The lecture finds batch TD about 25% more accurate.
# Does that hold for every size of batch?

# %% tags=["notebook"]
from rlgrade_kit.studies import prediction as studies

result = studies.batch(every_visit_mc, certainty_equivalence, runs=60, seed=0)
