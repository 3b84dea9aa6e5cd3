"""Gradescope's results.json, which is also how a grade is kept and shown everywhere else."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel

from rlgrade.files import write_atomically
from rlgrade.exercise.assignment import Marks, Visibility

# Gradescope cuts the middle out of a field of over 100,000 characters.
MAX_OUTPUT = 10_000
NOT_YOUR_FAULT = (
    "The grader failed, and this is not your fault. Your work has not been graded, so the score "
    "shown means nothing. Please tell the course staff."
)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

Verdict = Literal["graded", "refused", "fault"]


def printable(text: str) -> str:
    """Within the limit, and without characters that steer a terminal or break an encoder."""
    text = text if len(text) <= MAX_OUTPUT else text[: MAX_OUTPUT - 10] + "\n... (cut)"
    return _UNPRINTABLE.sub("\ufffd", text)


Text = Annotated[str, AfterValidator(printable)]


class TestResult(BaseModel):
    """`tags[0]` is the function; `extra_data["mistakes"]` lists the ids of its diagnosis."""

    name: str
    score: float
    max_score: float
    status: Literal["passed", "failed"]
    output: Text
    visibility: Visibility
    tags: list[str]
    extra_data: dict[str, Any]
    name_format: Literal["text"] = "text"
    output_format: Literal["text"] = "text"


class Results(BaseModel):
    """`extra_data["verdict"]` is a Verdict. With "fault" the score is no grade."""

    score: float
    output: Text
    tests: list[TestResult]
    extra_data: dict[str, Any]
    output_format: Literal["text"] = "text"
    test_output_format: Literal["text"] = "text"
    test_name_format: Literal["text"] = "text"
    visibility: Visibility = "visible"
    stdout_visibility: Visibility = "hidden"

    @property
    def verdict(self) -> Verdict:
        verdict: Verdict = self.extra_data["verdict"]
        return verdict

    def write(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json(indent=1).encode() + b"\n")


def results_of(
    marks: Marks, opening: list[str], verdict: Verdict, hidden: Visibility, **extra: Any
) -> Results:
    tests = [
        TestResult(
            name=f"{entry.function}: {entry.title}",
            score=entry.score,
            max_score=entry.max_score,
            status="passed" if entry.passed else "failed",
            output=printable(entry.text),
            visibility="visible" if entry.public else hidden,
            tags=[entry.function],
            extra_data={
                "mistakes": list(entry.mistakes),
                **{k: printable(v) for k, v in entry.extra.items()},
            },
        )
        for entry in marks.entries
    ]
    lines = [*opening, *marks.notes[:10]]
    visible = [test for test in tests if test.visibility == "visible"]
    shown, total = (round(sum(test.max_score for test in each), 2) for each in (visible, tests))
    if verdict == "graded" and 0 < shown < total:
        lines.insert(
            1,
            f"Visible tests: {sum(test.score for test in visible):.4g} of {shown:g} points. "
            f"This is not your total: hidden tests decide the other {round(total - shown, 2):g}.",
        )
    return Results(
        score=round(sum(test.score for test in tests), 2),
        output=printable("\n".join(lines)),
        tests=tests,
        extra_data={"verdict": verdict, **extra},
    )


def fault_results(reason: str) -> Results:
    """The reason is for staff: it may name paths or cases, so it goes where students cannot see."""
    detail = TestResult(
        name="For staff: why the grader failed",
        score=0,
        max_score=0,
        status="failed",
        output=printable(reason),
        visibility="hidden",
        tags=[],
        extra_data={"mistakes": []},
    )
    extra = {"verdict": "fault", "reason": printable(reason)}
    return Results(score=0, output=NOT_YOUR_FAULT, tests=[detail], extra_data=extra)
