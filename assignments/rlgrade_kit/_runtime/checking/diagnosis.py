"""Naming the mistake whose behaviour a function has on every public case."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation


class Hypothesis(Protocol):
    """One mistake or two, made in one way."""

    @property
    def ids(self) -> Sequence[str]: ...

    def expected(self, case: int) -> list[Distribution]: ...


H = TypeVar("H", bound=Hypothesis)


class Diagnosis(NamedTuple):
    """`how` the ids are meant: "all" of them, "either" one, or only "part" of what is wrong."""

    ids: list[str]
    how: str = "all"


def diagnose(
    cases: Sequence[Case],
    seen: Sequence[Observation],
    singles: Callable[[], Iterable[H]],
    pairs: Callable[[], Iterable[H]],
) -> tuple[Diagnosis, list[H]]:
    """The diagnosis, and the hypotheses that fit. A pair is tried only if no single one does."""
    wrong = [not case.accepts(each) for case, each in zip(cases, seen)]
    faults = [each.fault for each in seen if each.fault]
    # A function that never answers shows no behaviour to go by.
    if not any(wrong) or len(faults) == len(seen) or any(f.kind != "raised" for f in faults):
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
        return exact or found

    found = fitting(singles()) or fitting(pairs())
    diagnosis = named([each.ids for each in found])
    return diagnosis, found if diagnosis.ids else []


def named(fitting: Sequence[Sequence[str]]) -> Diagnosis:
    """From the ids of each single mistake that fits, or else of each pair."""
    if all(len(ids) == 1 for ids in fitting):
        alternatives = list(dict.fromkeys(ids[0] for ids in fitting))
        return Diagnosis(alternatives, "either" if len(alternatives) > 1 else "all")
    shared = [name for name in fitting[0] if all(name in ids for ids in fitting)]
    return Diagnosis(shared, "all" if len(shared) == 2 else "part")
