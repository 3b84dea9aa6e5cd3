"""What each mistake costs, in per cent of an exercise's points."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rlgrade.exercise.parts import SEVERITIES, Mistake
from rlgrade.faults import SetupError


class Charge(NamedTuple):
    """One deduction. `reason` continues a sentence that starts with the exercise's name."""

    percent: float
    reason: str


class Costs:
    """The default costs, with a course's own `chosen` ones, by severity or by id."""

    def __init__(
        self, mistakes: Iterable[Mistake] = (), chosen: Mapping[str, float] | None = None
    ) -> None:
        self._mistakes = {each.id: each for each in mistakes}
        self._percents = {**SEVERITIES, **(chosen or {})}
        known = [*SEVERITIES, *self._mistakes]
        for name in (name for name in self._percents if name not in known):
            near = difflib.get_close_matches(name, known, 1)
            raise SetupError(
                f"costs: {name} is neither a severity ({', '.join(SEVERITIES)}) nor the id of a "
                f"mistake in this assignment.{''.join(f' Did you mean {x}?' for x in near)}"
            )

    def of(self, id: str) -> Charge:
        mistake = self._mistakes[id]
        percent = self._percents.get(id, self._percents[mistake.severity])
        return Charge(percent, f"{mistake.says} [{id}]")

    def of_unnamed(self, reason: str) -> Charge:
        return Charge(self._percents["idea"], reason)
