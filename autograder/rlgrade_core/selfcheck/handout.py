"""Checking the work in a hand-out's folder, loaded just as the grader will load it."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rlgrade_core.running.local import LocalWorker
from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.function import FunctionCheck
from rlgrade_core.selfcheck.open_notebook import OPEN_NOTEBOOK
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.sources import Sources, read_sources


class About(NamedTuple):
    """What a hand-out knows of its assignment. `builds_on` has every graded name, in order."""

    name: str
    builds_on: dict[str, list[str]]
    packages: list[str]
    time_limit: float
    memory_mb: int
    # The names that a kernel never holds, as they are answered in text cells.
    written: list[str]
    # For each of a course's own functions, the text of adapters.py as it was handed out.
    adapters: dict[str, str]
    # What the file to fill in imported as it was handed out.
    given_imports: list[str]


def read_about(folder: Path) -> About:
    """Raises Refusal if the hand-out's folder has no `checks`."""
    try:
        return About(**json.loads((folder / "checks" / "assignment.json").read_bytes()))
    except FileNotFoundError:
        raise Refusal(
            f"{folder} has no `checks` folder. Copy it there from the hand-out zip (in a clone of "
            "the repository, `pytest` makes it)."
        ) from None


def read_check(folder: Path, name: str) -> Any:
    """What the hand-out stores for one graded name. Its "check" says which kind that is."""
    return json.loads((folder / "checks" / f"{name}.json").read_bytes())


class Handout:
    """The self-check of the files in a hand-out's folder, or else of an `open_notebook`.

    Raises Refusal if there is no file to check. If the notebook `is_live`, it is a kernel's
    history, in which only the last version of each name counts.
    """

    def __init__(
        self, folder: Path, open_notebook: Sources | None = None, is_live: bool = False
    ) -> None:
        self._folder = folder
        about = read_about(folder)
        self._builds_on = about.builds_on
        names = list(self._builds_on)
        self.sources = open_notebook or read_sources(folder, names, open_zips=False)
        start = partial(LocalWorker, about.memory_mb, is_self_check=True)
        self._runner = Runner(
            start,
            self.sources,
            names,
            about.packages,
            about.time_limit,
            about.adapters,
            about.given_imports,
        )
        try:
            self._runner.choose(OPEN_NOTEBOOK if open_notebook else about.name)
        except BaseException:
            self.close()
            raise
        if is_live:
            for readings in self._runner.readings.values():
                readings[:] = [each for each in readings if each.version == readings[0].version]
        self.verdicts: dict[str, Verdict] = {}

    @property
    def warnings(self) -> list[str]:
        return self._runner.warnings()

    def check(self, function: str) -> Verdict:
        """Check one graded name, and keep the verdict for the report."""
        # Where a helper has rivals, its caller is to get the one that the grader would take.
        for helper in self._builds_on[function]:
            has_rivals = len({each.version for each in self._runner.readings[helper]}) > 1
            if has_rivals and helper not in self._runner.taken:
                self._verdict(helper)
        self.verdicts[function] = self._verdict(function)
        return self.verdicts[function]

    def _verdict(self, function: str) -> Verdict:
        # Most hand-outs have only functions, so the other checks are imported when needed.
        data = read_check(self._folder, function)
        if data["check"] == "written":
            from rlgrade_core.selfcheck.written import check_written

            return check_written(function, self._folder)
        if data["check"] == "answer":
            from rlgrade_core.selfcheck.answer import check_answer

            verdict = check_answer(function, data, self._runner)
        else:
            verdict = FunctionCheck(function, data, self._folder / "checks").run(self._runner)
        loaded = self._runner.loaded
        if verdict.passed or loaded.fault:
            return verdict
        return self._blaming_a_helper(
            verdict, [each for each in self._builds_on[function] if each in loaded.uses]
        )

    def _blaming_a_helper(self, verdict: Verdict, helpers: list[str]) -> Verdict:
        """A failed verdict, pointing to the first of the functions that it calls that fails too."""
        for helper in helpers:
            is_reported = helper in self.verdicts
            first = self.verdicts[helper] if is_reported else self._verdict(helper)
            if not first.passed:
                summary = f"{verdict.summary}; it calls {helper}, so put that right first"
                is_repeated = is_reported and set() < {*verdict.mistakes} <= {*first.mistakes}
                details = "" if is_repeated or not first.details else verdict.details
                return Verdict(False, summary, details)
        return verdict

    def report(self) -> Iterator[tuple[str, str]]:
        """What was checked and found: lines, each with its style ("bold", a colour, or "")."""
        paths, notes = self._runner.files_and_notes()
        yield f"Checked {' and '.join(paths)}", "bold"
        yield from ((note, "yellow") for note in notes)
        yield "", ""
        for function, verdict in self.verdicts.items():
            failure = ("todo", "") if verdict.summary == UNWRITTEN else ("FAIL", "red")
            mark, colour = ("ok  ", "green") if verdict.passed else failure
            yield f"{mark} {function}: {verdict.summary}", colour
            if verdict.details:
                yield f"\n{textwrap.indent(verdict.details, '     ')}\n", ""

    def close(self) -> None:
        self._runner.close()
