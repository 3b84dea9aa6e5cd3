"""A mistake is a change to a part of an algorithm, and so applies wherever that part is used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import partial
from types import MappingProxyType
from typing import Any, Generic, Literal, ParamSpec, TypeVar

from rlgrade.faults import SetupError

P = ParamSpec("P")
R = TypeVar("R")

# For each changed part, a function of the right part and then of that part's arguments.
Change = Mapping["Part[Any, Any]", Callable[..., Any]]

# The method is understood; one of its ideas is wrong or missing; it is another algorithm.
Severity = Literal["slip", "idea", "method"]
# What each costs, in per cent of an exercise's points.
SEVERITIES: Mapping[str, float] = {"slip": 20, "idea": 40, "method": 70}

_changed: ContextVar[Change] = ContextVar("changed", default=MappingProxyType({}))


class Part(Generic[P, R]):
    """A function that a mistake can replace."""

    def __init__(self, right: Callable[P, R]) -> None:
        self.right = right

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        result: R = _changed.get().get(self, self.right)(*args, **kwargs)
        return result


def part(right: Callable[P, R]) -> Part[P, R]:
    """Mark a function as a part of an algorithm."""
    return Part(right)


@part
def algorithm(model: Callable[..., Any], *arguments: Any) -> Any:
    """The whole of a model, for the mistake of computing something else."""
    return model(*arguments)


class Mistake:
    """One wrong idea, and the ways in which it is made.

    `says` continues a sentence that starts with the function's name. One that is `only_in_code`
    is never named in a hand trace, whose few numbers could fit it only by coincidence; nor are
    the further ways `in_code` and `rare`. A hand-out knows the rare ones only by themselves, not in
    pairs. A function whose result never depends on an argument that this mistake `ignores` has
    made it, whatever else is wrong. `severity_in` has, by name, the exercises in which it has
    another severity, as where it leaves out the exercise's whole point.
    """

    def __init__(
        self,
        id: str,
        says: str,
        *ways: Change,
        severity: Severity = "idea",
        severity_in: Mapping[str, Severity] = MappingProxyType({}),
        only_in_code: bool = False,
        in_code: Sequence[Change] = (),
        rare: Sequence[Change] = (),
        ignores: Sequence[str] = (),
    ) -> None:
        if not {severity, *severity_in.values()} <= set(SEVERITIES):
            raise SetupError(f"The severity of {id} must be one of {', '.join(SEVERITIES)}.")
        self.severity = severity
        self.severity_in = severity_in
        self.id = id
        self.says = says
        self.ways = (*ways, *in_code, *rare)
        self.ways_on_paper = () if only_in_code else ways
        self.n_usual_ways = len(self.ways) - len(rare)
        self.ignores = ignores


def combine(changes: Iterable[Change]) -> Change:
    """Where two changes meet in one part, the later is given the earlier as the right one."""
    combined: dict[Part[Any, Any], Callable[..., Any]] = {}
    for change in changes:
        for each, replacement in change.items():
            combined[each] = partial(replacement, combined.get(each, each.right))
    return combined


def changed(function: Callable[..., R], combined: Change) -> Callable[..., R]:
    """`function`, running with what `combine` returned."""

    def run(*arguments: Any) -> R:
        token = _changed.set(combined)
        try:
            return algorithm(function, *arguments)  # type: ignore[no-any-return]
        finally:
            _changed.reset(token)

    return run
