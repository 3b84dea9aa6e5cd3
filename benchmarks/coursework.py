"""Grades a folder of labelled functions, and prints what each is told beside its label.

python benchmarks/coursework.py FOLDER [PATTERN]      With a pattern, the feedback is printed too.

Each .py file holds one function, and these lines of comment:

    # Assignment: planning
    # Function: value_iteration
    # Expected: correct, or mistake ids, with `unlisted` for each bug that has none
    # Small: yes if it has exactly one bug, which a change to a line or two repairs
    # Lines: where the bugs are
    # Why: what they are

A name is true if the label has it, and false if the label lacks it and has no `unlisted` bug.
Any other name, and any clue, is for a reader to judge against `Why`.
"""

import re
import statistics
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rlgrade.catalog import load_assignment
from rlgrade.judge.grader import Grader
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings


class Row(NamedTuple):
    """One function's label, and what the grader made of it."""

    label: dict[str, str]
    share: float
    ids: list[str]
    are_alternatives: bool
    clues: list[str]
    lines: list[int]
    feedback: str

    @property
    def expected(self) -> set[str]:
        return set(re.findall(r"[\w-]+", self.label["Expected"])) - {"correct"}

    @property
    def naming(self) -> str:
        true, others = self.expected & set(self.ids), set(self.ids) - self.expected
        if others and not (true and self.are_alternatives):
            return "to judge" if "unlisted" in self.expected else "false"
        return "true" if true else "none"

    @property
    def has_right_line(self) -> bool:
        spans = re.findall(r"(\d+)(?:-(\d+))?", self.label.get("Lines", ""))
        return any(int(a) <= line <= int(b or a) for a, b in spans for line in self.lines)


def graded(path: Path, label: dict[str, str], grader: Grader) -> Row:
    results = grader.grade(path)
    if results.verdict != "graded":
        sys.exit(f"{path}: {results.extra_data.get('reason', results.output)}")
    tests = [test for test in results.tests if test.tags == [label["Function"]]]
    first = next((test for test in tests if test.status == "failed"), tests[0])
    share = sum(test.score for test in tests) / sum(test.max_score for test in tests)
    data, is_either = first.extra_data, "Or, with the same results" in first.output
    found = data["mistakes"], is_either, data["clues"], data["lines"]
    return Row(label, round(share, 4), *found, first.output)


def summary(rows: list[Row]) -> list[str]:
    correct, wrong = [r for r in rows if not r.expected], [r for r in rows if r.expected]
    small = [row.share for row in wrong if row.label.get("Small") == "yes"]
    unnamed = [row for row in wrong if row.naming in ("none", "false")]
    counts = {
        "lost points": sum(row.share < 1 for row in wrong),
        **{
            f"name: {kind}": sum(row.naming == kind for row in wrong)
            for kind in ("true", "to judge", "false")
        },
        "a labelled line": sum(row.has_right_line for row in wrong),
        "only other lines": sum(bool(row.lines) and not row.has_right_line for row in wrong),
        "no name, but a labelled line": sum(row.has_right_line for row in unnamed),
        "neither, but a clue to judge": sum(
            bool(r.clues) and not r.has_right_line for r in unnamed
        ),
    }
    return [
        f"correct, with full marks: {sum(row.share == 1 for row in correct)} of {len(correct)}",
        *(f"wrong, {what}: {n} of {len(wrong)}" for what, n in counts.items()),
        *(f"one small bug keeps a median of {statistics.median(small):.0%}" for _ in small[:1]),
    ]


def main(folder: str, pattern: str = "") -> None:
    rows = []
    with Sandbox() as sandbox:
        grader = cache(lambda name: Grader(load_assignment(name), Settings(), sandbox))
        for path in sorted(p for p in Path(folder).glob("*.py") if re.search(pattern, p.name)):
            label = dict(re.findall(r"(?m)^# (\w+): *(.*)", path.read_text("utf-8")))
            rows.append(row := graded(path, label, grader(label["Assignment"])))
            print(f"{path.stem}: {row.share:.0%}, labelled {label['Expected']}", flush=True)
            if row.expected or row.share < 1:
                print(f"  why: {label.get('Why', '')}")
                print(f"  named: {', '.join(row.ids)} ({row.naming})")
                print(f"  lines: {row.lines}, labelled {label.get('Lines', '')}")
                print("".join(f"  clue: {clue}\n" for clue in row.clues), end="")
            if pattern:
                print(row.feedback, end="\n\n")
    print("", *summary(rows), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
