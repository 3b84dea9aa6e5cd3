# Needs: n_step_td, td_lambda, weighted_rms, about_studies, example_bigger_maze

# %% [markdown] tags=["notebook"]
# ## Learning curves
#
# Four methods start from zeros and learn from the same 200 episodes in the bigger maze, each at the
# best of three step sizes. TD(0) is your `n_step_td` with $n = 1$, and MC is the same with a large
# $n$. Which methods do best in the end? Which would you choose with only 20 episodes?

# %% tags=["notebook"]
from rlgrade_kit.studies import multistep as studies

result = studies.learning_curves(n_step_td, td_lambda, weighted_rms, alphas=(0.1, 0.2, 0.4), seed=0)
