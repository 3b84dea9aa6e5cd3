"""The exercise, and how one submission does at it. Each interface subclasses both."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

from rlgrade.exercise.costs import Costs
from rlgrade.exercise.credit import Credit
from rlgrade.exercise.parts import Mistake
from rlgrade.exercise.sections import Section
from rlgrade_core.running.runner import Runner


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of a grade."""

    # What it tests, which follows the exercise's name in the results.
    title: str
    passed: bool
    # What the student reads, and a remark that goes below all else.
    text: str
    remark: str = ""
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
    # What it is worth, and the share of that which it earns if it has not passed.
    points: float = 0
    kept: float = 0

    @property
    def score(self) -> float:
        return self.points if self.passed else round(self.points * self.kept, 6)


@dataclass(frozen=True)
class Assessed:
    """What was found out about one exercise. `BaseExercise.priced` puts points on it."""

    entries: Sequence[Entry]
    # For the class report: why there was nothing to judge, such as "not written".
    obstacle: str = ""
    # For a wrong function: its credit, and the credit that its visible entries get.
    credit: Credit | None = None
    visible_credit: Credit = field(default_factory=Credit)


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
    # The assignment's text, which has the model solutions.
    sections: Sequence[Section]
    results: dict[str, ExerciseResult]
    # Failures of the grader that cost no points, for staff.
    warnings: list[str] = field(default_factory=list)


class ExerciseResult(ABC):
    """How one submission does at one exercise. The rounds fill it in, in this order."""

    @abstractmethod
    def run_public(self, sitting: Sitting) -> None:
        """Settle all that the student reads before grades are published."""

    def run_twins(self) -> None:  # noqa: B027
        """Run the twins, in a new worker. The student learns only whether they passed."""

    def run_hidden(self) -> None:  # noqa: B027
        """Run the hidden cases. Nothing of this round is shown before grades are published."""

    @abstractmethod
    def refuse(self, reason: str) -> None:
        """Note that the upload cannot be graded. This takes the place of the rounds."""

    @abstractmethod
    def assessed(self) -> Assessed:
        """What the rounds have shown."""

    @property
    def notes(self) -> list[str]:
        """Lines for the top of the results, which are shown at once."""
        return []

    def replay(self, points: float, costs: Costs, every_case: bool) -> Iterator[str]:
        """Paragraphs that tell staff what failed."""
        return (entry.text for entry in self.assessed().entries if not entry.passed)


class BaseExercise(ABC):
    """One graded name. Its subclass is its interface: how the student's work is driven."""

    name: str
    points: float
    # The exercises whose work this one's may use.
    builds_on: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    # Whether it came from `like`, and the ids of the mistakes that it then allows.
    is_like = False
    waived: Sequence[str] = ()
    # For a course's own function: the text of adapters.py, or "" if it is called as it is.
    adapters: str | None = None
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

    @property
    def original_name(self) -> str:
        """Its name in the bank, if a course has given it another."""
        return self.name

    def general_mistakes(self, exercises: Sequence[BaseExercise]) -> list[Mistake]:
        """The mistakes that it can have among these exercises, though nobody has listed them."""
        return []

    def keep_cases(self, seed: str, key: str) -> None:  # noqa: B027
        """Take its cases for a seed from the cache, or else put them there under `key`."""

    def priced(self, found: Assessed, points: float, costs: Costs) -> list[Entry]:
        """Its entries with their points. Unless a subclass divides them, the last has them all."""
        *others, last = found.entries
        return [*others, replace(last, points=points)]

    @abstractmethod
    def marker(self, seed: str, mistakes: Sequence[Mistake]) -> Callable[[], ExerciseResult]:
        """A function that makes a blank result for each submission. They all get the same cases."""

    @abstractmethod
    def check_files(self, mistakes: Sequence[Mistake]) -> dict[str, bytes]:
        """Its files in a hand-out's `checks` folder, among them NAME.json. None is secret."""
