"""Parts and mistakes: the weights in a λ-return."""

from __future__ import annotations

from rlgrade.authoring import Mistake, part, worked

# Parts


@part
def weight_ratio(lam: float) -> float:
    """The ratio of each n-step return's weight to that of the one before."""
    return lam


@part
def full_return_weight(lam: float, shorter: int) -> float:
    """The weight of the full return, which comes after this many `shorter` returns."""
    return worked(lam**shorter)


@part
def summed_weight(weight: float, lam: float, length: int) -> float:
    """The share of the full return's weight that the sum over n reaches."""
    return weight


# Mistakes


MISTAKES = [
    Mistake(
        "lambda-tail-weight",
        "does not give the full return all the weight that the shorter returns leave.",
        {full_return_weight: lambda right, lam, shorter: (1 - lam) * right(lam, shorter)},
        {full_return_weight: lambda right, lam, shorter: 0.0},
        rare=[
            {summed_weight: lambda right, weight, lam, length: weight - lam ** (length - 1)},
            {summed_weight: lambda right, weight, lam, length: weight - lam**length},
        ],
    ),
    Mistake(
        "lambda-inverted",
        "has lambda and 1 − lambda the wrong way round; lambda = 1 gives the full return.",
        severity="slip",
        rare=[{weight_ratio: lambda right, lam: 1 - lam}],
    ),
]
