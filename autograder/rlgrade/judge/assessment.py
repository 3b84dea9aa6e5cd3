"""The assessment: all that running a submission showed, whatever the points and the costs."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rlgrade.exercise.base import Assessed
from rlgrade.judge.results import Verdict


@dataclass
class Assessment:
    """What `Grader.assess` finds, and `Grader.results` puts points on.

    It may hold hidden cases. Its stored form is only for the software that made it.
    """

    verdict: Verdict
    # The lines at the top of the results. For a fault, the one line is its reason.
    notes: list[str]
    exercises: dict[str, Assessed] = field(default_factory=dict)
    # Failures of the grader that cost no points, for staff.
    warnings: list[str] = field(default_factory=list)
    # Whether student code was stopped for taking too long, which a busy machine may bring about.
    timed_out: bool = False

    def as_json(self) -> bytes:
        return json.dumps(self, default=vars).encode()

    @classmethod
    def from_json(cls, stored: bytes) -> Assessment:
        """Raises ValueError if it is not what `as_json` gives."""
        return _reader()(json.loads(stored))


@cache
def _reader() -> Callable[[Any], Assessment]:
    from pydantic import TypeAdapter

    return TypeAdapter(Assessment).validate_python
