"""A course's own function, graded like one of the bank's exercises."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NoReturn

from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.groups import Arguments
from rlgrade.faults import SetupError


@dataclass(eq=False)
class Like(BaseExercise):
    """Grade a function of your homework with a bank exercise's cases, mistakes and credit.

        like("td0", "td_update", 60, only=lambda arguments: arguments["alpha"] is not None)

    If your function takes other arguments than the bank's, write an adapter for it in adapters.py.

    Args:
        exercise: The name of the bank's exercise.
        name: The name of your function.
        points: Its points.
        only: Says, from a dict of the bank's arguments, whether your homework asks about a case.
        narrow: Gives, from the same dict, the arguments to replace in every case.
        waive: The ids of mistakes that your homework allows. Code with them gets full marks.
        results: The names of the bank's results that your function gives, if it has fewer.
        tolerance: How far a number may be off, in place of the bank's tolerance.
        builds_on: The functions that this one may call. By default, those that your solution
            calls, and those that are like the ones that the bank's exercise builds on.
    """

    exercise: str
    name: str
    points: float
    _: KW_ONLY
    only: Callable[[Arguments], bool] | None = None
    narrow: Callable[[Arguments], Arguments] | None = None
    waive: Sequence[str] = ()
    results: Sequence[str] = ()
    tolerance: float | None = None
    builds_on: Sequence[str] = ()

    def __post_init__(self) -> None:
        for field in ("waive", "results", "builds_on"):
            if isinstance(value := getattr(self, field), str):
                setattr(self, field, [value])

    # Loading a folder puts the bank's exercise in its place: see `homework/adopting.py`.
    def marker(self, *_: object) -> NoReturn:
        raise SetupError(f"{self.name} can be graded only from an assignment.py or an exercise.py.")

    def check_files(self, mistakes: object) -> NoReturn:
        self.marker()


like = Like
