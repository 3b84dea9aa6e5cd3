"""Drawing for the notebooks. It needs matplotlib, and leaves matplotlib's settings alone."""

from rlgrade_kit.plots.charts import (
    LAMBDA_COLOUR,
    MC_COLOUR,
    N_STEP_COLOUR,
    TD_COLOUR,
    curve,
    histograms,
    label,
    level,
    log_scale,
    mean_curve,
    ordered_colours,
    panels,
    percent_bars,
    star,
)
from rlgrade_kit.plots.mazes import maze_coverage, maze_values, path_arrows, policy_arrows

__all__ = [
    "LAMBDA_COLOUR",
    "MC_COLOUR",
    "N_STEP_COLOUR",
    "TD_COLOUR",
    "curve",
    "histograms",
    "label",
    "level",
    "log_scale",
    "maze_coverage",
    "maze_values",
    "mean_curve",
    "ordered_colours",
    "panels",
    "path_arrows",
    "percent_bars",
    "policy_arrows",
    "star",
]
