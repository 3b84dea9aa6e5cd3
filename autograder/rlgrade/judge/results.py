"""Gradescope's results.json, which is also how a grade is kept and shown everywhere else."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from typing_extensions import NotRequired, TypedDict

from rlgrade.exercise.base import Entry
from rlgrade.files import write_atomically
from rlgrade.interfaces.typed import FORM_ONLY
from rlgrade.settings import Visibility

# Gradescope cuts the middle out of a field of over 100,000 characters.
MAX_OUTPUT = 10_000
NOT_YOUR_FAULT = (
    "The grader failed, and this is not your fault. Your work has not been graded, so the score "
    "shown means nothing. Please tell the course staff."
)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# With "fault" the score is no grade.
Verdict = Literal["graded", "refused", "fault"]


def printable(text: str, limit: int = MAX_OUTPUT) -> str:
    """The text cut to the limit, without characters that steer a terminal or break an encoder."""
    text = text if len(text) <= limit else text[: limit - 10] + "\n... (cut)"
    return _UNPRINTABLE.sub("\ufffd", text)


class EntryData(TypedDict):
    """A test's `extra_data`. The fields are those of `Entry`."""

    mistakes: list[str]
    clues: NotRequired[list[str]]
    lines: NotRequired[list[int]]
    is_whole: NotRequired[bool]
    remark: NotRequired[str]
    behaviour: NotRequired[str]
    student_id: NotRequired[str]
    staff_notice: NotRequired[str]


class Lateness(TypedDict, total=False):
    """The days begun after the due date, and what they cost."""

    days: int
    percent: float
    score_before: float


class Stamp(TypedDict):
    """What a result in a class folder was made from."""

    # The number of the class's edition, and the version of the software in words.
    edition: int
    graded_by: str
    # The digest of the work, if it is known, and the ids and emails of those who handed it in.
    work: str
    submitters: list[str]


class ResultsData(TypedDict, total=False):
    """The results' own `extra_data`, which is for staff."""

    verdict: Verdict
    # Why the grader failed.
    reason: str
    warnings: list[str]
    # Digests of the seed and of the settings.
    graded_with: dict[str, str]
    # Whether student code was stopped for taking too long, which a busy machine may bring about.
    timed_out: bool
    # The lines of the output that hold only until grades are published. Up to 0.3.0 it is missing.
    provisional: list[str]
    stamp: Stamp
    late: Lateness
    # By exercise, why there was nothing to judge.
    obstacles: dict[str, str]
    # The exercises whose points come on top of full marks.
    bonus: list[str]
    # The times of the earlier submissions that did not count against the limit.
    free_attempts: list[float]
    # That these results are repeated from an earlier submission, and what they said then.
    over_limit: bool
    earlier_output: str


@dataclass
class TestResult:
    """One entry. `tags[0]` is its exercise."""

    name: str
    score: float
    max_score: float
    status: Literal["passed", "failed"]
    output: str
    visibility: Visibility
    tags: list[str]
    extra_data: EntryData
    name_format: Literal["text"] = "text"
    output_format: Literal["text"] = "text"

    def __post_init__(self) -> None:
        self.score, self.max_score = float(self.score), float(self.max_score)
        self.output = printable(self.output)


@dataclass
class Results:
    """A grade. `output` is what the student reads first."""

    score: float
    output: str
    tests: list[TestResult]
    extra_data: ResultsData
    output_format: Literal["text"] = "text"
    test_output_format: Literal["text"] = "text"
    test_name_format: Literal["text"] = "text"
    visibility: Visibility = "visible"
    stdout_visibility: Visibility = "hidden"

    def __post_init__(self) -> None:
        self.score, self.output = float(self.score), printable(self.output)

    @property
    def verdict(self) -> Verdict:
        return self.extra_data["verdict"]

    def as_json(self) -> bytes:
        text = json.dumps(self, default=vars, indent=1, ensure_ascii=False)
        return text.encode(errors="replace") + b"\n"

    def write(self, path: Path) -> None:
        write_atomically(path, self.as_json())


def results_of(
    entries: Mapping[str, Sequence[Entry]], lines: list[str], verdict: Verdict, hidden: Visibility
) -> Results:
    """The results of each exercise's entries, with `lines` on top. `hidden` is when those show."""
    tests = [_test(name, entry, hidden) for name, own in entries.items() for entry in own]
    visible = [test for test in tests if test.visibility == "visible"]
    shown, total = (round(sum(test.max_score for test in each), 2) for each in (visible, tests))
    provisional = [line for line in lines if line == FORM_ONLY]
    if verdict == "graded" and 0 < shown < total:
        subtotal = (
            f"Visible tests: {sum(test.score for test in visible):.4g} of {shown:g} points. "
            f"This is not your total: hidden tests decide the other {round(total - shown, 2):g}."
        )
        lines = [lines[0], subtotal, *lines[1:]]
        provisional.append(subtotal)
    score = round(sum(test.score for test in tests), 6)
    data: ResultsData = {"verdict": verdict}
    if provisional:
        data["provisional"] = provisional
    return Results(score, "\n".join(lines), tests, data)


def _test(exercise: str, entry: Entry, hidden: Visibility) -> TestResult:
    data: EntryData = {
        "mistakes": list(entry.mistakes),
        "clues": list(entry.clues),
        "lines": list(entry.lines),
    }
    if entry.is_whole:
        data["is_whole"] = True
    for key in ("remark", "behaviour", "student_id", "staff_notice"):
        if text := getattr(entry, key):
            data[key] = printable(text)
    return TestResult(
        name=f"{exercise}: {entry.title}",
        score=entry.score,
        max_score=entry.points,
        status="passed" if entry.passed else "failed",
        output=f"{entry.text}\n{entry.remark}" if entry.remark else entry.text,
        visibility="visible" if entry.is_public else hidden,
        tags=[exercise],
        extra_data=data,
    )


def fault_results(reason: str) -> Results:
    """The results when the grader has failed. Only staff see the reason: it may name cases."""
    name = "For staff: why the grader failed"
    detail = TestResult(name, 0, 0, "failed", reason, "hidden", [], {"mistakes": []})
    return Results(0, NOT_YOUR_FAULT, [detail], {"verdict": "fault", "reason": printable(reason)})
