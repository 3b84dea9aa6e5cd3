"""Parts of algorithms, and mistakes: changes to parts, which apply wherever those are used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import partial, wraps
from types import MappingProxyType
from typing import Any, Literal, ParamSpec, Protocol, TypeVar, cast

from rlgrade.faults import SetupError

P = ParamSpec("P")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

# One way of making a mistake: for each part that it changes, the replacement. That is called with
# the right part and then with the part's own arguments.
Change = Mapping["Part[Any, Any]", Callable[..., Any]]

# After a slip the method is still understood. An idea is one that is wrong or missing. A mistake
# in method gives another algorithm.
Severity = Literal["slip", "idea", "method"]
# What each costs, in per cent of an exercise's points.
SEVERITIES: Mapping[str, float] = {"slip": 20, "idea": 40, "method": 70}

_changed: ContextVar[Change | None] = ContextVar("changed", default=None)


class Part(Protocol[P, R_co]):
    """A function that a mistake can replace. `right` is the function as it was written."""

    @property
    def right(self) -> Callable[P, R_co]: ...

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R_co: ...


def part(right: Callable[P, R]) -> Part[P, R]:
    """Mark a function as a part: one small decision of an algorithm, which a `Mistake` can replace.

    Call it in the reference or the model as usual. It does what is written, except while the
    grader is trying a mistake that changes it.

        @part
        def td_target(reward, gamma, next_value):
            return reward + gamma * next_value
    """

    # A function, since Python calls one much faster than an object, and a build makes millions.
    @wraps(right)
    def replaceable(*args: Any, **kwargs: Any) -> Any:
        changes = _changed.get()
        function: Callable[..., Any] = right if changes is None else changes.get(itself, right)
        return function(*args, **kwargs) if kwargs else function(*args)

    vars(replaceable)["right"] = right
    itself = cast("Part[P, R]", replaceable)
    return itself


def is_trying_mistakes() -> bool:
    """Whether a model is being run in the search for mistakes. If not, it may take short cuts.

    The search measures its work in calls to parts, so a short cut there would change what it finds.
    """
    return _changed.get() is not None


@part
def algorithm(model: Callable[..., Any], *arguments: Any) -> Any:
    """Run a whole model. This is a part so that a mistake can compute something else altogether."""
    return model(*arguments)


class Mistake:
    """One wrong idea, and the ways in which it is made.

        Mistake(
            "gamma-ignored",
            "never uses gamma; what comes later should be discounted by it.",
            {td_target: lambda right, reward, gamma, value: right(reward, 1, value)},
        )

    Args:
        id: The name that results and reports carry.
        says: What the student is told. It continues a sentence that starts with the function's
            name.
        ways: Each maps one or more parts to their replacements. A replacement is called with the
            right part, and then with that part's arguments.
        severity: "slip", "idea" or "method", which sets what the mistake costs.
        severity_in: Another severity for some exercises, by name, as where the mistake leaves out
            the exercise's whole point.
        only_in_code: Never name it in a hand trace, whose few numbers could fit it by coincidence.
        in_code: Further ways, which are never named in a hand trace.
        rare: As `in_code`, but a hand-out knows these ways only by themselves, not in pairs.
        ignores: Names of arguments. A function whose result never depends on one of them has made
            this mistake, whatever else is wrong.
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
    """Merge changes, so that each replacement takes only its part's own arguments.

    Where two replace one part, the later is given the earlier as the right one.
    """
    combined: dict[Part[Any, Any], Callable[..., Any]] = {}
    for change in changes:
        for each, replacement in change.items():
            combined[each] = partial(replacement, combined.get(each, each.right))
    return combined


def changed(function: Callable[..., R], combined: Change) -> Callable[..., R]:
    """A version of `function` that runs with the replacements that `combine` returned."""

    def run(*arguments: Any) -> R:
        token = _changed.set(combined)
        try:
            return algorithm(function, *arguments)  # type: ignore[no-any-return]
        finally:
            _changed.reset(token)

    return run
