"""The value type of a policy that is returned, where ties leave its author a choice."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlgrade_core.values.base import Malformed, ValueType
from rlgrade_core.values.containers import read_table


class Chances(ValueType):
    """policy[S,A]. A state may have several right rows, and any mixture of them is right."""

    is_shown_whole = True

    def expected(self, value: Any) -> Any:
        try:
            return [np.array(rows, dtype=float, ndmin=2).tolist() for rows in value]
        except (TypeError, ValueError):
            raise Malformed("should list, for each state, the row or rows that are right") from None

    def read(self, data: Any, like: Any, name: str) -> Any:
        return read_table(data, (len(like), len(like[0][0])), name)

    def returned(self, expected: Any) -> Any:
        return [[sum(each) / len(rows) for each in zip(*rows)] for rows in expected]

    def expecting(self, returned: Any, like: Any) -> Any:
        return [[row] for row in returned]

    def gaps(self, actual: Any, expected: Any, unit: float) -> list[float]:
        found: list[float] = []
        for row, rows in zip(actual, expected):
            if isinstance(row[0], list):  # another expectation
                (row,) = self.returned([row])
            beyond = [max(min(right) - p, p - max(right), 0) for p, right in zip(row, zip(*rows))]
            beyond[-1] = max(beyond[-1], abs(sum(row) - sum(rows[0])))
            found += beyond if all(map(math.isfinite, row)) else [math.inf] * len(row)
        return found

    def show(self, result: Any, is_expected: bool = False) -> str:
        if not is_expected:
            return super().show(result)
        show = super().show
        return f"[{', '.join(' or '.join(map(show, rows)) for rows in result)}]"
