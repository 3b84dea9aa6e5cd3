"""Naming the modelled mistakes whose behaviour a function has on the public cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation

MOST_MISTAKES = 4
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
    wrong = [not (case.accepts(each) or each.is_unwritten) for case, each in zip(cases, seen)]
    if not any(w and not case.extreme for w, case in zip(wrong, cases)) or not has_behaviour(seen):
        return Diagnosis([]), []
    order = sorted(written(seen), key=lambda i: (cases[i].repeats, not wrong[i]))

    def fitting(hypotheses: Iterable[H]) -> list[H]:
        found = [
            h for h in hypotheses if all(cases[i].accepts(seen[i], h.expected(i)) for i in order)
        ]
        found = [
            h for h in found if any(wrong[i] and not h.expected(i)[0].is_undefined for i in order)
        ]
        return most_specific([h for h in found if not is_vague(h, len(cases))] or found)

    found = next(filter(None, (fitting(stage()) for stage in stages)), [])
    diagnosis = named([each.ids for each in found])
    return diagnosis, found if diagnosis.ids else []


def written(seen: Sequence[Observation]) -> list[int]:
    """The positions of the cases that reach no unwritten code. The others show nothing."""
    return [i for i, each in enumerate(seen) if not each.is_unwritten]


def is_vague(hypothesis: Hypothesis, n_cases: int) -> bool:
    """Such as "always the same" or "close", which yield to a mistake that says more."""
    return any(each.is_vague for i in range(n_cases) for each in hypothesis.expected(i))


def has_behaviour(seen: Sequence[Observation]) -> bool:
    """A function that never answers shows none to go by."""
    faults = [each.fault for each in seen if each.fault]
    return len(faults) < len(seen) and all(each.kind == "raised" for each in faults)


def most_specific(found: list[H]) -> list[H]:
    return [each for each in found if not each.ids[0].startswith(SAME_AS)] or found


def named(fitting: Sequence[Sequence[str]]) -> Diagnosis:
    """From the ids of each hypothesis that fits. They all have as many."""
    if all(len(ids) == 1 for ids in fitting):
        alternatives = list(dict.fromkeys(ids[0] for ids in fitting))
        return Diagnosis(alternatives, "either" if len(alternatives) > 1 else "all")
    shared = [name for name in fitting[0] if all(name in ids for ids in fitting)]
    return Diagnosis(shared, "all" if len(shared) == len(fitting[0]) else "part")
