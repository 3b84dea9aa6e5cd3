"""The value type of a result that has many right forms, and so is judged by a checker."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from functools import cache, lru_cache
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from rlgrade_core.line_budget import LineBudget, OutOfLines
from rlgrade_core.values.base import Generators
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.structure import Structure
from rlgrade_core.values.tables import Array

# Lines are counted, not seconds, so that the self-check and the grader always agree.
MOST_CHECKER_LINES = 500_000
_PLACE, _LONGEST_SENTENCE = "<checker>", 400


class Ruling(NamedTuple):
    """What a checker made of a result, and how many lines it ran."""

    is_right: bool
    sentence: str = ""
    lines: int = 0


@dataclass(frozen=True)
class Checked(Array):
    """A function's whole result. `source` is code that defines its checker, under this `name`."""

    name: str
    source: str

    is_shown_whole = True

    def expected(self, value: Any) -> Any:
        return Structure.of(value)

    def ruling(self, inputs: Inputs, actual: Structure, expected: Structure) -> Ruling:
        """Run the checker. It never raises: what it cannot judge is wrong."""
        if _is_finite(expected) and not _is_finite(actual):
            # No comparison with nan is true, so it would slip past a test such as `gap > 1e-6`.
            return Ruling(False, "It holds nan or inf.")
        return _ruling(self, json.dumps(inputs.encoded), actual.text, expected.text)


def _is_finite(result: Structure) -> bool:
    return all(math.isfinite(x or 0) for x in result)


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, _PLACE, "exec")


@lru_cache(maxsize=256)
def _ruling(checked: Checked, encoded: str, actual: str, expected: str) -> Ruling:
    """A ruling on values that are made afresh from JSON, as they are in a hand-out."""
    inputs = Inputs.decoded(json.loads(encoded))
    arguments = dict(zip(inputs, (copy() for copy in inputs.copiers(Generators(None, None)))))
    results = Structure(actual).value(), Structure(expected).value()
    namespace: dict[str, Any] = {"__name__": "checker"}
    exec(_compiled(checked.source), namespace)
    budget = LineBudget([_PLACE], MOST_CHECKER_LINES)
    try:
        with np.errstate(all="ignore"), budget:
            said = namespace[checked.name](arguments, *results)
    except OutOfLines:
        said = f"Checking it did not end within {MOST_CHECKER_LINES:,} lines."
    except Exception as error:
        said = f"It is not of the form asked for: checking it gave {type(error).__name__}: {error}"
    is_right = isinstance(said, (bool, np.bool_)) and bool(said)
    return Ruling(is_right, said[:_LONGEST_SENTENCE] if isinstance(said, str) else "", budget.used)
