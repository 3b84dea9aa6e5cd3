"""An assignment, the choices that a course makes about it, and what marking it gives."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from rlgrade.faults import SetupError
from rlgrade_kit._runtime.running.runner import Runner

Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]


@dataclass(frozen=True)
class Options:
    """`time_limit` is CPU seconds for one small case, `deadline` wall seconds for everything."""

    seed: int = 0
    points: Mapping[str, float] = field(default_factory=dict)
    visibility: Visibility = "after_published"
    time_limit: float = 4.0
    deadline: float = 480.0
    memory_mb: int = 400
    packages: Sequence[str] = ()


@dataclass(frozen=True)
class Entry:
    """One line of a grade. What is not `public` may reveal hidden cases, and waits."""

    function: str
    title: str
    score: float
    max_score: float
    text: str
    public: bool
    passed: bool
    mistakes: Sequence[str] = ()
    extra: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Marks:
    """The `notes` are shown at once."""

    entries: list[Entry]
    notes: list[str] = field(default_factory=list)


class Marker(Protocol):
    """Marks any number of submissions with the same cases."""

    def prepare(self) -> None:
        """Make the cases ahead of need. This may run beside `mark`, in another thread."""

    def mark(self, runner: Runner, deadline: float, submitters: Sequence[str]) -> Marks:
        """`deadline` is a moment of `time.monotonic()`; `submitters` are ids and emails."""

    def nothing(self, reason: str) -> Marks:
        """Every entry at 0."""


class Gradable(ABC):
    """What the command line grades and builds. `folder` holds its master."""

    name: str
    folder: Path

    @property
    @abstractmethod
    def default_points(self) -> dict[str, float]:
        """By graded name, in order."""

    @property
    def names(self) -> list[str]:
        """What a submission is to define."""
        return list(self.default_points)

    @property
    @abstractmethod
    def says(self) -> dict[str, str]:
        """What each mistake's id means."""

    @abstractmethod
    def marker(self, options: Options) -> Marker: ...

    @abstractmethod
    def check_files(self, name: str) -> dict[str, bytes]:
        """What a hand-out's `checks` folder holds for one graded name. None of it is secret."""

    @property
    def prerequisites(self) -> dict[str, list[str]]:
        """For each name, all that it builds on, directly or not."""
        return {name: [] for name in self.names}

    def points(self, options: Options) -> dict[str, float]:
        if unknown := sorted(set(options.points) - set(self.default_points)):
            raise SetupError(
                f"points: {self.name} has no {unknown[0]}. It has {', '.join(self.default_points)}."
            )
        return {**self.default_points, **options.points}
