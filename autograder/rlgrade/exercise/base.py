"""The exercise, and how one submission does at it. Each interface subclasses both."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from rlgrade.exercise.costs import Costs
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.sections import Section
from rlgrade_core.running.runner import Runner


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of a grade."""

    # What it tests, which follows the exercise's name in the results.
    title: str
    points: float
    passed: bool
    # What the student reads.
    text: str
    # Whether it is shown at once. The others may reveal hidden cases or answers, and wait.
    is_public: bool
    # The ids of the mistakes that were named.
    mistakes: Sequence[str] = ()
    # What experiments on the work showed, and the lines of it to look at.
    clues: Sequence[str] = ()
    lines: Sequence[int] = ()
    # Whether the bugs that were found account for every wrong result.
    is_whole: bool = False
    # The same for two students whose wrong work answers alike.
    behaviour: str = ""
    # The id that a student's numbers came from, and what staff should look into.
    student_id: str = ""
    staff_notice: str = ""
    # The share of its points that it earns although it has not passed.
    kept: float = 0

    @property
    def score(self) -> float:
        return self.points if self.passed else round(self.points * self.kept, 6)


@dataclass
class Sitting:
    """One submission as it is being graded."""

    upload: Path
    runner: Runner
    # Their ids and emails.
    submitters: Sequence[str]
    # False if hidden results are shown at once, so that a hidden case must not be printed.
    may_show_hidden: bool
    # For each exercise, all that it builds on, directly or not.
    prerequisites: Mapping[str, Sequence[str]]
    results: dict[str, ExerciseResult] = field(default_factory=dict)
    # Failures of the grader that cost no points, for staff.
    warnings: list[str] = field(default_factory=list)
    costs: Costs = field(default_factory=Costs)
    # The assignment's text, which has the model solutions.
    sections: Sequence[Section] = ()


class ExerciseResult(ABC):
    """How one submission does at one exercise. The rounds fill it in, in this order."""

    @abstractmethod
    def run_public(self, sitting: Sitting) -> None:
        """Settle all that the student reads before grades are published."""

    def run_twins(self, sitting: Sitting) -> None:  # noqa: B027
        """In a new worker. Of this round, the student learns only whether it passed."""

    def run_hidden(self, sitting: Sitting) -> None:  # noqa: B027
        """Nothing of this round is shown before grades are published."""

    @abstractmethod
    def refuse(self, reason: str) -> None:
        """In place of the rounds: the upload cannot be graded."""

    @abstractmethod
    def entries(self, points: float) -> list[Entry]: ...

    @property
    def notes(self) -> list[str]:
        """Lines for the top of the results, which are shown at once."""
        return []

    @property
    def obstacle(self) -> str:
        """For the class report: why there was nothing to judge, such as "not written"."""
        return ""

    def replay(self, every_case: bool) -> Iterator[str]:
        """Paragraphs that tell staff what failed."""
        return (entry.text for entry in self.entries(0) if not entry.passed)


class BaseExercise(ABC):
    """One graded name. Its subclass is its interface: how the student's work is driven."""

    name: str
    points: float
    # The exercises whose work this one's may use.
    builds_on: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    # Whether it is one question for all, which the class's pages quote beside the answers.
    is_quoted: ClassVar[bool] = False
    # Whether a person gives its points, which are then outside the autograder's total.
    is_marked_by_hand: ClassVar[bool] = False
    # Whether `rlgrade_kit.worksheet` draws its numbers, so that the self-check can show them.
    is_in_kit: bool = False
    # The exercises that must come with it. They carry no points.
    companions: ClassVar[Sequence[BaseExercise]] = ()
    # List items for a hand-out's instructions, with {name} and {packages} to be filled in.
    instructions: ClassVar[str]

    def general_mistakes(self, exercises: Sequence[BaseExercise]) -> list[Mistake]:
        """Those that it can have though nobody has modelled them, among these exercises."""
        return []

    @abstractmethod
    def marker(self, seed: str, mistakes: Sequence[Mistake]) -> Callable[[], ExerciseResult]:
        """Makes a blank result for each submission. They all get the same cases."""

    @abstractmethod
    def check_files(self, mistakes: Sequence[Mistake]) -> dict[str, bytes]:
        """Its files in a hand-out's `checks` folder, among them NAME.json. None is secret."""
