"""Names that numpy 1.26 has and numpy 2 dropped, given back so that both are graded alike."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

_RENAMED = {
    **dict.fromkeys(["Inf", "Infinity", "infty", "PINF"], "inf"),
    **dict.fromkeys(["NaN", "NAN"], "nan"),
    **dict.fromkeys(["complex_", "cfloat"], "complex128"),
    "float_": "float64",
    "longfloat": "longdouble",
    "string_": "bytes_",
    "unicode_": "str_",
    "product": "prod",
    "cumproduct": "cumprod",
    "alltrue": "all",
    "sometrue": "any",
    "round_": "round",
    "mat": "asmatrix",
    "row_stack": "vstack",
    "trapz": "trapezoid",
}
_DROPPED: dict[str, Any] = {
    "NINF": -math.inf,
    "PZERO": 0.0,
    "NZERO": -0.0,
    "math": math,
    "asfarray": lambda a, dtype=float: np.asarray(a, dtype),
    "in1d": lambda *arrays, **options: np.isin(*arrays, **options).ravel(),
}


def restore_numpy_aliases() -> None:
    names = vars(np)
    renamed = {old: names[new] for old, new in _RENAMED.items() if new in names}
    for name, value in (renamed | _DROPPED).items():
        names.setdefault(name, value)
