"""Each modelled mistake, run as a program: which tests catch it, and whether it is named."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rlgrade.audit.bench import Bench, calls_to
from rlgrade.audit.findings import Finding, share
from rlgrade.audit.samples import MOST_MISNAMED
from rlgrade.diagnosis.hypotheses import Hypotheses, Hypothesis
from rlgrade.diagnosis.models import LiveModels
from rlgrade.exercise.groups import Either, Group
from rlgrade.exercise.suite import Suite
from rlgrade.terminal import progress
from rlgrade_core.account.bugs import SAME_AS
from rlgrade_core.account.comparison import Comparison
from rlgrade_core.account.search import AccountSearch
from rlgrade_core.cases.case import Calls, Case, observe
from rlgrade_core.cases.distribution import Observation, Undefined
from rlgrade_core.values.outputs import as_returned, expected_answer

LEAST_PAIRS_NAMED = 0.9
_QUICK_PAIRS = 10


@dataclass
class _Tally:
    """For one id, the functions that it applies to and those in which each kind of test sees it."""

    applies: set[str] = field(default_factory=set)
    alternatives: set[str] = field(default_factory=set)
    confusions: set[str] = field(default_factory=set)
    missed_by: dict[str, set[str]] = field(
        default_factory=lambda: {
            "lectures": set(),
            "self-check": set(),
            "hidden": set(),
            "named": set(),
        }
    )


def audit_mistakes(bench: Bench) -> Iterator[Finding]:
    tallies: dict[str, _Tally] = {}
    unfaithful, n_pairs, named_pairs, misnamed_pairs = [], 0, 0, 0
    with progress("Trying the mistakes", len(bench.suites)) as advance:
        for suite in bench.suites.values():
            function = bench.functions[suite.name]
            hypotheses = function.hypotheses(suite, bench.assignment.mistakes_of(function))
            styles = list(map(hypotheses.right, range(len(function.styles))))
            everything = [*suite.public_cases, *itertools.chain(*suite.hidden)]
            if suite.public_cases and not all(
                _passes(everything, _program(each)) for each in styles
            ):
                unfaithful.append(suite.name)
            for hypothesis in hypotheses.singles:
                tally = tallies.get(hypothesis.ids[0])
                if not (bench.quick and tally and suite.name in tally.applies):
                    _try_alone(bench, suite, hypothesis, tallies)
            for pair, ids in _named_pairs(hypotheses, Random(suite.name), bench.quick):
                n_pairs += 1
                named_pairs += bool(ids & set(pair.ids))
                misnamed_pairs += not ids <= set(pair.ids)
            advance()
    lines = [f"with no mistake, the model of {name} fails the tests" for name in unfaithful]
    lines.append(f"{'in how many functions':<32}applies lectures self-check hidden named")
    for name, tally in tallies.items():
        caught = [len(tally.applies - missed) for missed in tally.missed_by.values()]
        lines.append("{:<32}{:>7}{:>9}{:>11}{:>7}{:>6}".format(name, len(tally.applies), *caught))
    n_applying = sum(len(tally.applies) for tally in tallies.values())
    missed = [sum(len(t.missed_by[kind]) for t in tallies.values()) for kind in _Tally().missed_by]
    totals = (n_applying - each for each in missed)
    lines.append("{:<32}{:>7}{:>9}{:>11}{:>7}{:>6}".format("all", n_applying, *totals))
    gaps = [
        f"{name} in {function}: "
        + ("not named" if kind == "named" else f"the {kind} tests miss it")
        for name, tally in tallies.items()
        for kind in ("self-check", "hidden", "named")
        for function in sorted(tally.missed_by[kind])
    ]
    for name, tally in tallies.items():
        lines += [f"{name} has the same results as {each}" for each in sorted(tally.alternatives)]
        gaps += [f"{name} is taken for {each}" for each in sorted(tally.confusions)]
    yield Finding("Mistakes, alone", lines + gaps, not gaps and not unfaithful)
    yield Finding(
        "Mistakes, two at a time",
        [
            f"a true name: {share(named_pairs, n_pairs)}",
            f"any other name: {share(misnamed_pairs, n_pairs)}",
        ],
        named_pairs >= LEAST_PAIRS_NAMED * n_pairs
        # The quick form tries too few to tell one in a hundred.
        and (bench.quick or misnamed_pairs <= MOST_MISNAMED * n_pairs),
    )


def _is_passed(case: Case, seen: Observation) -> bool:
    """A case on which a model has no one result shows nothing."""
    return case.accepts(seen) or seen.exception == Undefined.__name__


def _passes(cases: Sequence[Case], program: Calls) -> bool:
    return all(_is_passed(case, observe([case], program)[0]) for case in cases)


def _program(hypothesis: Hypothesis) -> Calls:
    """Calls that answer as a student's function with these mistakes would."""
    function, outputs = hypothesis.function(), hypothesis.among.cases[0].outputs

    def program(*arguments: Any) -> Any:
        value = function(*arguments)
        parts = as_returned(
            expected_answer(value[0] if isinstance(value, Either) else value, outputs), outputs
        )
        return parts if len(parts) > 1 else parts[0]

    return calls_to(program, 1, is_driven=True)


def _diagnosed(hypotheses: Hypotheses, hypothesis: Hypothesis) -> set[str] | None:
    """None if it passes every case."""
    cases = hypotheses.cases
    seen = observe(cases, _program(hypothesis))
    if all(map(_is_passed, cases, seen)):
        return None
    comparison = Comparison(zip(cases, seen), LiveModels(hypotheses), None)
    return set(AccountSearch(cases, comparison, None).run().ids)


def _try_alone(
    bench: Bench, suite: Suite, hypothesis: Hypothesis, tallies: dict[str, _Tally]
) -> None:
    hypotheses, (name,) = hypothesis.among, hypothesis.ids
    program = _program(hypothesis)
    exact = zip(bench.functions[suite.name].groups, suite.hidden)
    hidden = [case for group, cases in exact if isinstance(group, Group) for case in cases]
    passes_hidden = _passes(sorted(hidden, key=lambda case: case.repeats), program)
    ids = _diagnosed(hypotheses, hypothesis)
    if ids is None and passes_hidden:
        return  # in this function it is no mistake
    if all(seen.fault for seen in observe(suite.public_cases, program)):
        return  # it shows no behaviour, and its exception speaks for itself
    if name.startswith(SAME_AS) and ids and name not in ids:
        return  # a mistake of its own says the same more exactly
    offline = bench.self_check(suite.name, program)
    tally = tallies.setdefault(name, _Tally())
    tally.applies.add(suite.name)
    for other in (ids or set()) - {name}:
        twins = [each for each in hypotheses.singles if each.ids == [other]]
        is_true = any(_are_alike(hypothesis, twin, hidden) for twin in twins)
        (tally.alternatives if is_true else tally.confusions).add(f"{other} in {suite.name}")
    missed = {
        "lectures": _passes([case for case in suite.public_cases if case.lecture], program),
        "self-check": offline.passed,
        "hidden": passes_hidden,
        "named": name not in (ids or ()) or name not in offline.mistakes,
    }
    for kind in (kind for kind in missed if missed[kind]):
        tally.missed_by[kind].add(suite.name)


def _are_alike(one: Hypothesis, other: Hypothesis, cases: list[Case]) -> bool:
    exact = [case for case in cases if case.repeats == 1]
    seen = observe(exact, _program(one))
    return all(case.accepts(each, other.expected(case)) for case, each in zip(exact, seen))


def _named_pairs(
    hypotheses: Hypotheses, rng: Random, quick: bool
) -> Iterator[tuple[Hypothesis, set[str]]]:
    """Every two ids, each made in a way drawn at random. Those that cancel out are left out."""
    by_ids: dict[tuple[str, ...], list[Hypothesis]] = {}
    for pair in hypotheses.pairs():
        by_ids.setdefault(tuple(pair.ids), []).append(pair)
    chosen = [rng.choice(ways) for ways in by_ids.values()]
    for pair in rng.sample(chosen, min(_QUICK_PAIRS, len(chosen))) if quick else chosen:
        if (ids := _diagnosed(hypotheses, pair)) is not None:
            yield pair, ids
