"""The self-check of a function, from a hand-out's `checks` folder: inputs and numbers only."""

from __future__ import annotations

import gzip
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rlgrade_kit._runtime.checking.cases import Calls, Case, first_failure, observe
from rlgrade_kit._runtime.checking.clues import Contrast
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis, written
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation
from rlgrade_kit._runtime.checking.explain import Experiments, explain
from rlgrade_kit._runtime.checking.feedback import Divergence, Example, counterexample, illustration
from rlgrade_kit._runtime.checking.isolation import isolating_case
from rlgrade_kit._runtime.checking.lines import Inspector
from rlgrade_kit._runtime.running.runner import Runner
from rlgrade_kit._runtime.running.search import Merit, merit_of, try_readings
from rlgrade_kit._runtime.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_kit._runtime.values.base import ValueType
from rlgrade_kit._runtime.values.inputs import Inputs
from rlgrade_kit._runtime.values.outputs import Output

SEED = 0
_PRINTED_LINES = 6


class FunctionCheck:
    """The public cases of one function. `data` is its NAME.json in `folder`."""

    def __init__(self, name: str, data: dict[str, Any], folder: Path) -> None:
        self.name = name
        self.advice_file = folder / f"{name}.advice.json.gz"
        self._outputs = [Output(each, ValueType.of_spec(spec)) for each, spec in data["outputs"]]
        self.cases = list(map(self.case_of, data["cases"]))

    def case_of(self, row: list[Any]) -> Case:
        inputs, expected, *others = row
        return Case(Inputs.decoded(inputs), _distributions(expected), self._outputs, *others)

    def run(self, runner: Runner) -> Verdict:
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
        passed = self._passed(seen)
        if all(passed):
            summary = f"passes all {len(seen)} checks" if seen else "has only hidden tests"
            return Verdict(True, summary, _first_prints(seen))
        if all(each.is_unwritten for each in seen):
            places = re.findall(r"line \d+, in \w+", seen[0].fault.text if seen[0].fault else "")
            where = "".join(f" ({place})" for place in places[-1:])
            return Verdict(False, f"{UNWRITTEN}: it raises NotImplementedError{where}")
        adviser = _StoredAdviser(self, seen, first_failure(self.cases, seen), calls)
        experiments = Experiments(calls, adviser.contrasts, inspector)
        mistakes, text, *_ = explain(self.name, self.cases, seen, adviser, experiments)
        return Verdict(False, f"fails {passed.count(False)} of {len(seen)} checks", text, mistakes)


class _Stored(NamedTuple):
    """A hypothesis, as its choice from each case's pool of wrong results."""

    ids: list[str]
    choices: list[int]
    pools: list[list[Any]]

    def expected(self, case: int) -> list[Distribution]:
        return _distributions(self.pools[case][self.choices[case]])

    def gives(self, case: Case, seen: Observation) -> bool:
        """Beyond the public cases, only a model could tell."""
        return False


class _StoredAdviser:
    """Advice that was worked out, and shrunk, when the hand-out was built."""

    def __init__(
        self, check: FunctionCheck, seen: Sequence[Observation], first_failed: int, calls: Calls
    ) -> None:
        self._check, self._seen, self._first_failed, self._calls = check, seen, first_failed, calls
        self._advice = json.loads(gzip.decompress(check.advice_file.read_bytes()))
        self.says: dict[str, str] = self._advice["says"]
        self.ignoring: dict[str, str] = self._advice["ignoring"]

    def _of_size(self, size: int) -> Iterator[_Stored]:
        found = self._advice["hypotheses"]
        return (_Stored(ids, row, self._advice["pools"]) for ids, row in found if len(ids) == size)

    def singles(self) -> Iterator[_Stored]:
        return self._of_size(1)

    def several(self) -> Iterator[_Stored]:
        """Pairs are stored on some cases only, and there both mistakes must be needed."""
        cases, singles = self._check.cases, list(self.singles())

        def fits(each: _Stored, positions: list[int]) -> bool:
            return all(cases[i].accepts(self._seen[i], each.expected(i)) for i in positions)

        telling = written(self._seen)
        for pair in (each for each in self._of_size(2) if fits(each, telling)):
            known = [i for i in telling if not pair.expected(i)[0].is_undefined]
            if not any(fits(each, known) for each in singles if each.ids[0] in pair.ids):
                yield pair

    def contrasts(self, case: int) -> list[Contrast]:
        rows = self._advice["contrasts"][case]
        return [Contrast(subject, self._check.case_of(row)) for subject, row in rows]

    def _example_of(self, row: list[Any]) -> Example:
        return Example(self._check.case_of(row[0]), *row[1:])

    def _divergences(self, ids: Sequence[str]) -> Iterator[tuple[int, Divergence]]:
        """Those of these mistakes, each with the position of its example."""
        for mistake, i, expected, *others in self._advice["divergences"]:
            if mistake in ids:
                yield i, Divergence(_distributions(expected), *others)

    def illustration(self, single: _Stored) -> str:
        for i, divergence in self._divergences(single.ids):
            example = self._example_of(self._advice["examples"][i])
            return illustration(self._check.name, example, divergence)
        return ""

    def example(self, diagnosis: Diagnosis, fitting: Sequence[_Stored]) -> str:
        """The examples are in order of size, and include the public cases."""
        advice, name = self._advice, self._check.name
        examples = list(map(self._example_of, advice["examples"]))
        seen = dict(zip(advice["public_positions"], self._seen))
        first = advice["public_positions"][self._first_failed]
        if seen[first].was_fatal:
            return counterexample(name, examples[first], seen[first], None, advice["timeout_hint"])
        fresh = [i for i in range(len(examples)) if i not in seen]
        seen.update(zip(fresh, observe([examples[i].case for i in fresh], self._calls)))
        failed = [i for i, each in enumerate(examples) if not each.case.accepts(seen[i])]
        for i, divergence in self._divergences(diagnosis.ids if fitting else ()):
            if i in failed and examples[i].case.accepts(seen[i], divergence.expected):
                return counterexample(name, examples[i], seen[i], divergence)
        position = min(failed, key=lambda i: seen[i].exception != seen[first].exception)
        if fitting and diagnosis.how == "part":
            # The example of a named mistake must show that mistake, and not another beside it.
            isolating = isolating_case(self._check.cases, self._seen, fitting[0])
            position = advice["public_positions"][isolating]
        return counterexample(name, examples[position], seen[position])


def _distributions(rows: list[Any]) -> list[Distribution]:
    return [Distribution(*row) for row in rows]


def _first_prints(seen: Sequence[Observation]) -> str:
    for number, each in enumerate(seen, 1):
        if lines := each.printed.rstrip().splitlines():
            shown = lines[:_PRINTED_LINES] + ["..."] * (len(lines) > _PRINTED_LINES)
            return f"In check {number} it printed:\n" + textwrap.indent("\n".join(shown), "    ")
    return ""
