"""Parts and mistakes: what batch MC and batch TD converge to."""

from __future__ import annotations

from rlgrade.authoring import Mistake, part

# Parts


@part
def averages_returns(is_monte_carlo: bool) -> bool:
    """Whether values are means of the seen returns, and not those of the fitted model."""
    return is_monte_carlo


# Mistakes


MISTAKES = [
    Mistake(
        "returns-for-model",
        "averages the seen returns, as Monte Carlo does, where it should solve the fitted model.",
        {averages_returns: lambda right, _: True},
        severity="method",
    ),
    Mistake(
        "model-for-returns",
        "solves the fitted model, as batch TD does, where it should average the seen returns.",
        {averages_returns: lambda right, _: False},
        severity="method",
    ),
]
