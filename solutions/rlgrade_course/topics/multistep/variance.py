"""Parts and mistakes: the variance of estimates."""

from __future__ import annotations

from rlgrade.authoring import Mistake, part

# Parts


@part
def variance_divisor(n: int, table: str) -> int:
    """What the sum of squares is divided by, in the "variance" or in the "mse"."""
    return n


# Mistakes


MISTAKES = [
    Mistake(
        "sample-variance",
        "divides the variance by n − 1, not by n.",
        {variance_divisor: lambda right, n, table: n - 1},
        {variance_divisor: lambda right, n, table: max(n - 1, 1)},
        {variance_divisor: lambda right, n, table: n - (table == "variance")},
        severity="slip",
    ),
]
