"""The self-check of a function, from a hand-out's `checks` folder: inputs and numbers only."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rlgrade_core.account.code import Inspector
from rlgrade_core.cases.case import Calls, observe
from rlgrade_core.cases.distribution import Observation
from rlgrade_core.running.readings import Merit, merit_of, try_readings
from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.stored import case_of
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.values.base import ValueType
from rlgrade_core.values.outputs import Output

SEED = 0
_PRINTED_LINES = 6


class FunctionCheck:
    """The public cases of one function. `data` is its NAME.json in `folder`."""

    def __init__(self, name: str, data: dict[str, Any], folder: Path) -> None:
        self.name = name
        self.advice_file = folder / f"{name}.advice.json.gz"
        self._outputs = [Output(each, ValueType.of_spec(spec)) for each, spec in data["outputs"]]
        self.cases = [case_of(row, self._outputs) for row in data["cases"]]

    def run(self, runner: Runner) -> Verdict:
        """Load the student's function, call it on the public cases, and give the verdict."""

        def attempt() -> list[Observation]:
            if fault := runner.load(self.name, SEED).fault:
                return [Observation([], fault)] * len(self.cases)
            return observe(self.cases, runner.call)

        def merit(seen: list[Observation]) -> Merit:
            return merit_of(self._passed(seen), seen, is_loaded=not runner.loaded.fault)

        seen = try_readings(runner, self.name, attempt, merit)
        if not (fault := runner.loaded.fault):
            return self.verdict(seen, runner.call, runner)
        if fault.kind == "unwritten":
            return Verdict(False, UNWRITTEN)
        return Verdict(False, "cannot be run", fault.text)

    def _passed(self, seen: Sequence[Observation]) -> list[bool]:
        return [case.accepts(each) for case, each in zip(self.cases, seen)]

    def verdict(
        self, seen: Sequence[Observation], calls: Calls, inspector: Inspector | None = None
    ) -> Verdict:
        """The verdict on what was seen. To explain a failure, further `calls` are made."""
        passed = self._passed(seen)
        if all(passed):
            summary = f"passes all {len(seen)} checks" if seen else "has only hidden tests"
            return Verdict(True, summary, _first_prints(seen))
        if all(each.is_unwritten for each in seen):
            fault = seen[0].fault
            where = f" (line {fault.line}, in {fault.function})" if fault and fault.line else ""
            return Verdict(False, f"{UNWRITTEN}: it raises NotImplementedError{where}")
        # Only a failure needs the diagnosis, which takes time to import.
        from rlgrade_core.feedback.explain import Explainer
        from rlgrade_core.selfcheck.advice import StoredAdviser

        adviser = StoredAdviser(self.advice_file, self.cases, self._outputs)
        why = Explainer(self.name, self.cases, seen, adviser, calls, inspector).explanation()
        summary = f"fails {passed.count(False)} of {len(seen)} checks"
        return Verdict(False, summary, why.text, why.finding.ids)


def _first_prints(seen: Sequence[Observation]) -> str:
    """The first lines that the function printed, in the first check in which it printed any."""
    for number, each in enumerate(seen, 1):
        if lines := each.printed.rstrip().splitlines():
            if len(lines) > _PRINTED_LINES:
                lines[_PRINTED_LINES:] = ["..."]
            return f"In check {number} it printed:\n" + textwrap.indent("\n".join(lines), "    ")
    return ""
