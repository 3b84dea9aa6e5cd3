"""What an exercise's entries lost, arranged for reading in a terminal or on a page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rlgrade.judge.results import TestResult

_WITHOUT_COST = "also failed, at no further cost"


class Loss(NamedTuple):
    """One piece of feedback, with the title and the cost of each entry that gives it."""

    text: str
    entries: list[tuple[str, float]]
    is_hidden: bool


def losses_in(tests: Sequence[TestResult], exercise: str) -> list[Loss]:
    """The losses among one exercise's entries. Entries with the same text share a loss.

    Those that follow the last one with points only pass or fail, and become one short list.
    """
    own = [test for test in tests if test.tags[:1] == [exercise]]
    end = max((i + 1 for i, x in enumerate(own) if x.score or x.max_score), default=len(own))
    by_text: dict[str, list[TestResult]] = {}
    for test in filter(_falls_short, own[:end]):
        by_text.setdefault(test.output, []).append(test)
    losses = [
        Loss(text, [(_title(x), x.max_score - x.score) for x in alike], _are_hidden(alike))
        for text, alike in by_text.items()
    ]
    if others := [test for test in own[end:] if _falls_short(test) and test.output not in by_text]:
        said = {line for text in by_text for line in text.split("\n")}
        listed = "\n".join(_in_short(test, said) for test in others)
        losses.append(Loss(listed, [(_WITHOUT_COST, 0)], _are_hidden(others)))
    return losses


def _falls_short(test: TestResult) -> bool:
    return test.score < test.max_score or test.status == "failed"


def _title(test: TestResult) -> str:
    return test.name.removeprefix(f"{test.tags[0]}: ")


def _are_hidden(tests: list[TestResult]) -> bool:
    return all(test.visibility != "visible" for test in tests)


def _in_short(test: TestResult, said: set[str]) -> str:
    """Its title and its text, without the notes below it that have been `said` already."""
    first, *notes = test.output.split("\n")
    return "\n".join([f"{_title(test)}: {first}", *(each for each in notes if each not in said)])
