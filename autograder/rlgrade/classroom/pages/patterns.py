"""What a class got wrong together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.store.record import Record


class Sighting(NamedTuple):
    """One student's exercise. The fewer `mistakes` it has, the better an example it makes."""

    mistakes: int
    row: int
    exercise: str


@dataclass
class Pattern:
    """What several students have in common. `rows` holds their positions in the standings."""

    id: str
    clearest: Sighting
    rows: list[int] = field(default_factory=list)
    exercises: Counter[str] = field(default_factory=Counter)

    def add(self, sighting: Sighting) -> None:
        if sighting.row not in self.rows[-1:]:
            self.rows.append(sighting.row)
        self.exercises[sighting.exercise] += 1
        self.clearest = min(self.clearest, sighting)


class Patterns:
    """The patterns among the graded students. Each list has the commonest first."""

    def __init__(self, rows: list[Row], record: Record) -> None:
        self._rows = rows
        questions = {name for name, each in record.questions.items() if not each.is_written}
        others = set(record.points) - set(record.questions)
        self.mistakes = self._gathered(lambda row, name: row.outcome.named.get(name, []))
        # Wrong answers to a question that is the same for all, and the options that were chosen.
        self.questions = self._gathered(
            lambda row, name: [name] if name in row.outcome.behaviours else [], questions
        )
        self.choices = self._gathered(lambda row, name: [row.outcome.group(name)], questions)
        self.undiagnosed = self._gathered(lambda row, name: [row.outcome.group(name)], others)
        self.obstacles = self._gathered(lambda row, name: [row.outcome.obstacles.get(name, "")])

    @property
    def to_reteach(self) -> list[Pattern]:
        """The named mistakes and the wrongly answered questions, together."""
        return _ranked([*self.mistakes, *self.questions])

    def _gathered(
        self, ids_of: Callable[[Row, str], list[str]], only: set[str] | None = None
    ) -> list[Pattern]:
        """A pattern for each id that `ids_of` finds in an exercise, or in `only` these."""
        found: dict[str, Pattern] = {}
        for position, row in enumerate(self._rows):
            if row.outcome.status != "graded":
                continue
            for name in (name for name in row.outcome.points if only is None or name in only):
                ids = list(filter(None, ids_of(row, name)))
                for each in ids:
                    seen = Sighting(len(ids), position, name)
                    found.setdefault(each, Pattern(each, seen)).add(seen)
        return _ranked(found.values())


def _ranked(patterns: Iterable[Pattern]) -> list[Pattern]:
    return sorted(patterns, key=lambda each: (-len(each.rows), each.clearest.exercise, each.id))
