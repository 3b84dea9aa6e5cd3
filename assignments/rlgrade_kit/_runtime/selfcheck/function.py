"""One function's self-check, from a hand-out's `checks` folder: inputs and numbers only."""

from __future__ import annotations

import gzip
import json
import re
import textwrap
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from rlgrade_kit._runtime.values.answers import Output
from rlgrade_kit._runtime.checking.cases import Case, Example, Divergence
from rlgrade_kit._runtime.checking.diagnosis import diagnose
from rlgrade_kit._runtime.checking.feedback import counterexample, headline
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation
from rlgrade_kit._runtime.running.replies import FATAL, Call, Reply
from rlgrade_kit._runtime.running.search import Merit, merit_of

Calls = Callable[[Sequence[Call]], Sequence[Reply]]
UNWRITTEN = "not written yet"
# A name that has this file is a typed answer. Only such hand-outs carry `rlgrade_kit.worksheet`.
FORM_FILE = "{}.form.json"
_PRINTED_LINES = 6


class Verdict(NamedTuple):
    """`details` is empty when the summary says it all."""

    passed: bool
    summary: str
    details: str = ""
    mistakes: Sequence[str] = ()


class _Precomputed(NamedTuple):
    ids: list[str]
    choices: list[int]
    pools: list[list[Any]]

    def laws(self, probe: int) -> list[Distribution]:
        return _laws(self.pools[probe][self.choices[probe]])


def _laws(rows: list[Any]) -> list[Distribution]:
    return [Distribution(*row) for row in rows]


def _first_prints(seen: list[Observation]) -> str:
    for number, each in enumerate(seen, 1):
        if lines := each.printed.rstrip().splitlines():
            shown = lines[:_PRINTED_LINES] + ["..."] * (len(lines) > _PRINTED_LINES)
            return f"In check {number} it printed:\n" + textwrap.indent("\n".join(shown), "    ")
    return ""


class SelfCheck:
    """The public cases of one function, and the advice on failing them."""

    def __init__(self, folder: Path, function: str) -> None:
        self._function = function
        self._advice_file = folder / f"{function}.advice.json.gz"
        data = json.loads((folder / f"{function}.json").read_bytes())
        self._outputs = [Output(*each) for each in data["outputs"]]
        self.probes = [self._case(each) for each in data["probes"]]

    @cached_property
    def _advice(self) -> Any:
        return json.loads(gzip.decompress(self._advice_file.read_bytes()))

    def _case(self, row: list[Any]) -> Case:
        call, laws, tolerance, unit = row
        return Case(Call(*call), _laws(laws), tolerance, self._outputs, unit)

    def run(self, calls: Calls) -> Verdict:
        return self.verdict(self.observe(calls), calls)

    def observe(self, calls: Calls) -> list[Observation]:
        return self._see(self.probes, calls)

    def merit(self, seen: list[Observation]) -> Merit:
        return merit_of([probe.accepts(each) for probe, each in zip(self.probes, seen)], seen)

    def verdict(self, seen: list[Observation], calls: Calls) -> Verdict:
        failed = [i for i, probe in enumerate(self.probes) if not probe.accepts(seen[i])]
        if not failed:
            return Verdict(True, f"passes all {len(seen)} checks", _first_prints(seen))
        if all(each.fault and each.fault.exception == "NotImplementedError" for each in seen):
            places = re.findall(r"line \d+, in \w+", seen[0].fault.text if seen[0].fault else "")
            where = "".join(f" ({place})" for place in places[-1:])
            return Verdict(False, f"{UNWRITTEN}: it raises NotImplementedError{where}")
        advice = self._advice
        known = [_Precomputed(ids, row, advice["pools"]) for ids, row in advice["hypotheses"]]
        diagnosis, _ = diagnose(
            self.probes,
            seen,
            lambda: (each for each in known if len(each.ids) == 1),
            lambda: (each for each in known if len(each.ids) == 2),
        )
        details = [
            headline(self._function, diagnosis, advice["says"]),
            self._smallest_failure(advice, diagnosis.ids, failed[0], seen, calls),
        ]
        summary = f"fails {len(failed)} of {len(seen)} checks"
        return Verdict(False, summary, "\n".join(details), diagnosis.ids)

    def _smallest_failure(
        self, advice: Any, mistakes: list[str], first_failed: int, seen: list[Observation], calls: Calls
    ) -> str:
        """The examples were shrunk beforehand; they are in order of size and include the probes."""
        examples = [Example(self._case(row[0]), *row[1:]) for row in advice["examples"]]
        probe_at = {position: probe for probe, position in enumerate(advice["probe_positions"])}
        fault = seen[first_failed].fault
        if fault and fault.kind in FATAL:
            example = examples[advice["probe_positions"][first_failed]]
            return counterexample(example, seen[first_failed], None, advice["timeout_hint"])
        fresh = [i for i in range(len(examples)) if i not in probe_at]
        seen_at = dict(zip(fresh, self._see([examples[i].case for i in fresh], calls)))
        seen_at.update((position, seen[probe]) for position, probe in probe_at.items())
        failed = [i for i, each in enumerate(examples) if not each.case.accepts(seen_at[i])]
        for name, position, laws, text in advice["divergences"]:
            divergence, example = Divergence(_laws(laws), text), examples[position]
            is_like_it = example.case.accepts(seen_at[position], divergence.laws)
            if name in mistakes and position in failed and is_like_it:
                return counterexample(example, seen_at[position], divergence)
        return counterexample(examples[failed[0]], seen_at[failed[0]])

    @staticmethod
    def _see(cases: Sequence[Case], calls: Calls) -> list[Observation]:
        return [case.read(reply) for case, reply in zip(cases, calls([c.call for c in cases]))]
