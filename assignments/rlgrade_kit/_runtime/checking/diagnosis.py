"""Naming the modelled mistakes whose behaviour a function has on the public cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation

MOST_MISTAKES = 4
_LEAST_ISOLATING = 2
# Starts the id of a function that gives another exercise's results.
SAME_AS = "same-as-"


class Suspect(Protocol):
    """Mistakes that may be all that is wrong with a function."""

    @property
    def ids(self) -> Sequence[str]: ...

    def gives(self, case: Case, seen: Observation) -> bool:
        """Whether they lead to what was seen, on any case."""


class Hypothesis(Suspect, Protocol):
    """Modelled mistakes, each made in one way."""

    def expected(self, case: int) -> list[Distribution]: ...


H = TypeVar("H", bound=Hypothesis)


class Diagnosis(NamedTuple):
    """`how` the ids are meant: "all" of them, "either" one, or only "part" of what is wrong."""

    ids: list[str]
    how: str = "all"


def diagnose(
    cases: Sequence[Case], seen: Sequence[Observation], *stages: Callable[[], Iterable[H]]
) -> tuple[Diagnosis, list[H]]:
    """The diagnosis, and the hypotheses that fit every case, from the first stage that has any."""
    wrong = [not case.accepts(each) for case, each in zip(cases, seen)]
    if not any(w and not case.extreme for w, case in zip(wrong, cases)) or not _has_behaviour(seen):
        return Diagnosis([]), []
    order = sorted(range(len(cases)), key=lambda i: (cases[i].repeats, not wrong[i]))

    def fitting(hypotheses: Iterable[H]) -> list[H]:
        found = [
            h for h in hypotheses if all(cases[i].accepts(seen[i], h.expected(i)) for i in order)
        ]
        found = [
            h for h in found if any(wrong[i] and not h.expected(i)[0].is_undefined for i in order)
        ]
        # "Always the same, whatever it is" yields to a mistake that says what it is.
        exact = [h for h in found if not any(each.frozen for i in order for each in h.expected(i))]
        return _most_specific(exact or found)

    found = next(filter(None, (fitting(stage()) for stage in stages)), [])
    diagnosis = named([each.ids for each in found])
    return diagnosis, found if diagnosis.ids else []


def _has_behaviour(seen: Sequence[Observation]) -> bool:
    """A function that never answers shows none to go by."""
    faults = [each.fault for each in seen if each.fault]
    return len(faults) < len(seen) and all(each.kind == "raised" for each in faults)


def _most_specific(found: list[H]) -> list[H]:
    return [each for each in found if not each.ids[0].startswith(SAME_AS)] or found


def named(fitting: Sequence[Sequence[str]]) -> Diagnosis:
    """From the ids of each hypothesis that fits. They all have as many."""
    if all(len(ids) == 1 for ids in fitting):
        alternatives = list(dict.fromkeys(ids[0] for ids in fitting))
        return Diagnosis(alternatives, "either" if len(alternatives) > 1 else "all")
    shared = [name for name in fitting[0] if all(name in ids for ids in fitting)]
    return Diagnosis(shared, "all" if len(shared) == len(fitting[0]) else "part")


def isolate(
    cases: Sequence[Case], seen: Sequence[Observation], singles: Iterable[H]
) -> tuple[Diagnosis, list[H]]:
    """Known mistakes beside an unknown one.

    Each gives exactly the student's wrong result on cases where no other mistake does, and is
    right wherever the student is.
    """
    exact = [i for i, case in enumerate(cases) if case.repeats == 1 and not case.extreme]
    right = [i for i in exact if cases[i].accepts(seen[i])]
    telling = [
        i
        for i in exact
        if i not in right and seen[i].answers and cases[i].is_telling(seen[i].answers[0][0])
    ]
    if not telling or not _has_behaviour(seen):
        return Diagnosis([]), []

    def fits(single: H, i: int) -> bool:
        return cases[i].accepts(seen[i], single.expected(i))

    possible = [h for h in singles if all(fits(h, i) for i in right)]
    evidence: dict[str, list[H]] = {}
    for i in telling:
        found = [h for h in possible if fits(h, i) and not h.expected(i)[0].is_undefined]
        found = _most_specific(found)
        if len({each.ids[0] for each in found}) == 1:
            evidence.setdefault(found[0].ids[0], []).append(found[0])
    sure = [each[0] for each in evidence.values() if len(each) >= _LEAST_ISOLATING]
    sure = [each for each in sure if not each.ids[0].startswith(SAME_AS)][: MOST_MISTAKES - 1]
    return Diagnosis([each.ids[0] for each in sure], "part"), sure


def isolating_cases(
    cases: Sequence[Case], seen: Sequence[Observation], hypotheses: Sequence[H]
) -> list[int]:
    """The positions of the cases on which one of these gives the student's wrong result."""
    return [
        i
        for i, case in enumerate(cases)
        for each in hypotheses
        if not (case.accepts(seen[i]) or each.expected(i)[0].is_undefined)
        and case.accepts(seen[i], each.expected(i))
    ]
