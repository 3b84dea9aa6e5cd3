"""The array types of the reference, and conversions to them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Table = np.ndarray[Any, np.dtype[np.float64]]
Actions = np.ndarray[Any, np.dtype[np.intp]]


def as_table(values: ArrayLike) -> Table:
    """`values` as a float64 array. It may be the argument itself, so do not write to it."""
    return np.asarray(values, dtype=np.float64)


def working_copy(values: ArrayLike) -> list[float]:
    """A 1-D table as a fresh list, which a Python loop indexes far faster than an array."""
    copy: list[float] = as_table(values).tolist()
    return copy


def ratio_or_zero(totals: ArrayLike, counts: ArrayLike) -> Table:
    """totals / counts, where a count of 0 comes with a total of 0 and gives 0."""
    return as_table(totals) / np.maximum(as_table(counts), 1.0)
