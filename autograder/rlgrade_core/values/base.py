"""The value type: all that is done with one kind of argument or result."""

from __future__ import annotations

import enum
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

# A list of more items than this is shrunk in stretches.
LONG = 32
_LEAST_RUN = 8


class Generators(NamedTuple):
    """What a call draws from: a numpy generator, and an environment's `Random`."""

    rng: Any
    env: Any


class Relabelling(NamedTuple):
    """New numbers for the states ("S") or the actions ("A"): old `kept[i]` becomes i.

    Each old one that is mentioned, as in a step, becomes `new[old]`, even if it is not kept.
    """

    axis: str
    kept: Sequence[int]
    new: Sequence[int]


class Trait(NamedTuple):
    """A feature of an argument, on which it may depend whether a function goes wrong."""

    # Continues "It goes wrong only where".
    phrase: str
    # The argument without it, if there is such a version.
    without: Any = None
    # What that version changes, if it is not the argument as a whole.
    subject: str = ""
    # Whether it makes another kind of problem, so that an example may have it only if a case does.
    is_drastic: bool = False
    # The argument that it is a trait of. `Inputs.traits` fills this in.
    argument: str = ""


class Stage(enum.Enum):
    """The ways of making one argument simpler, in the order in which they are tried."""

    FEWER_EPISODES, LOWER_COUNTS, FEWER_STEPS, SHORTER_LISTS = range(4)
    PLAIN_NUMBERS, PLAIN_ROWS, PLAIN_TABLES, PLAIN_REWARDS = range(4, 8)


class Malformed(ValueError):
    """A result is of the wrong type or shape; the message says how."""


@dataclass(frozen=True)
class ValueType:
    """A kind of argument or result. A subclass overrides the methods that concern its values.

    This base class is the type of a text, which is passed on as it is.
    """

    # Whether it is drawn from, and whether states and actions must stay as they are.
    is_random: ClassVar[bool] = False
    is_rigid: ClassVar[bool] = False
    _by_name: ClassVar[dict[str, type[ValueType]]] = {}

    def __init_subclass__(cls) -> None:
        ValueType._by_name[cls.__name__] = cls

    def spec(self) -> list[Any]:
        """The type as JSON data, from which `of_spec` makes it again."""
        return [type(self).__name__, *vars(self).values()]

    @classmethod
    def of_spec(cls, spec: Sequence[Any]) -> ValueType:
        return cls._by_name.get(spec[0], ValueType)._with_fields(*spec[1:])

    @classmethod
    def _with_fields(cls, *fields: Any) -> ValueType:
        return cls(*fields)

    # As an argument: passing it.

    def fits(self, value: Any) -> bool:
        """Whether an author's value is of this type."""
        return isinstance(value, str)

    def encode(self, value: Any) -> Any:
        """The value as JSON data, for the worker and the hand-out."""
        return value

    def decode(self, data: Any) -> Any:
        """The value, from what `encode` gave, or from what `plain` made of a student's argument."""
        return data[1] if isinstance(data, list) else data

    def copier(self, value: Any, generators: Generators) -> Callable[[], Any]:
        """A function that makes a fresh copy for each call."""
        return lambda: value

    def driving(self, function: Callable[..., Any], position: int) -> Callable[..., Any]:
        """What is called in the function's place, if this argument has a part in the result."""
        return function

    # How many numbers that adds to the result, at most.
    room: ClassVar[int] = 0

    # Showing it.

    def code(self, value: Any) -> str:
        """Python code for the value, which a student can paste."""
        return repr(value)

    def trial(self, function: str, others: list[str], value: Any) -> list[str]:
        """Lines of code that try a function whose last argument this is."""
        return [f"print({function}({', '.join([*others, self.code(value)])}))"]

    def words(self, value: Any, has_actions: bool) -> list[str] | None:
        """Lines that describe the value, or None if `name = code` will do."""
        return None

    def bulk(self, value: Any) -> int:
        """How much there is to read, beyond its JSON."""
        return 0

    # Disguising and shrinking it.

    @property
    def has_unknown_axes(self) -> bool:
        """Whether it could run over states or actions without saying so."""
        return False

    def sizes(self, value: Any) -> Mapping[str, int]:
        """The number of states ("S"), of actions ("A"), or along any other axis that it fixes."""
        return {}

    def mentions(self, value: Any, axis: str) -> set[int]:
        """The states or actions that it names."""
        return set()

    def lengths(self, value: Any) -> set[int]:
        """Its lengths other than the number of states or actions. Shrinking keeps equal ones so."""
        return set()

    def steps(self, value: Any) -> list[list[Any]]:
        """Its episodes."""
        return []

    def amounts(self, value: Any) -> list[float]:
        """Its rewards or values."""
        return []

    def relabelled(self, value: Any, relabelling: Relabelling) -> Any:
        """The value with its states or actions renumbered."""
        return value

    def with_amounts(self, value: Any, change: Callable[[Any], Any]) -> Any:
        """The value with `change` applied to all in it that is in units of reward."""
        return value

    def simpler(self, value: Any, stage: Stage) -> Iterator[Any]:
        """Simpler versions of the value, for shrinking an example."""
        return iter(())

    def traits(self, name: str, value: Any) -> Iterator[Trait]:
        """The traits that the value has, as the argument called `name`."""
        if isinstance(value, str):
            yield Trait(f'{name} is "{value}"')

    # As a result, which is held as a float or as nested lists of them.

    def expected(self, value: Any) -> Any:
        """What to expect, given what the reference returned. Raises Malformed if it cannot be."""
        raise Malformed(f"cannot be a {type(self).__name__}")

    def read(self, data: Any, like: Any, name: str) -> Any:
        """A student's result in the shape of the expected `like`, from what `plain` made of it."""
        raise NotImplementedError

    def returned(self, expected: Any) -> Any:
        """What right code might return."""
        return expected

    def expecting(self, returned: Any, like: Any) -> Any:
        """The reverse of `returned`: what to expect, in the form of `like`, to accept just this."""
        return returned

    def gaps(self, actual: Any, expected: Any, unit: float) -> list[float]:
        """How far off each entry is, relative to `unit` + the largest expected entry."""
        yours, wanted = flatten(actual), flatten(expected)
        if len(yours) != len(wanted):
            return [math.inf]
        if yours == wanted:
            return [0.0] * len(wanted)
        scale = unit + largest(wanted)
        return [gap(a, e) / scale for a, e in zip(yours, wanted)]

    def show(self, result: Any, is_expected: bool = False) -> str:
        """A result as the feedback prints it."""
        # Seven digits: two values that are further apart than any tolerance never print alike.
        if isinstance(result, list):
            return f"[{', '.join(ValueType.show(self, each) for each in result)}]"
        return number(result, 7)

    def remarks(self, actual: Any, expected: Any, working: Sequence[tuple[str, str]]) -> list[str]:
        """Lines about a result that `is_context`, which are shown whenever the answer is wrong.

        `working` has the (entry, text) of each update that leads to what is expected.
        """
        return []

    # Whether the other results are judged in its light, and mean nothing if it is wrong.
    is_context: ClassVar[bool] = False
    # Whether it is shown whole however long it is, and by how many indices an entry is named.
    is_shown_whole: ClassVar[bool] = False
    entry_depth: ClassVar[int | None] = None


def shape_of(nested: Any) -> tuple[int, ...]:
    if not isinstance(nested, list):
        return ()
    return (len(nested), *shape_of(nested[0])) if nested else (0,)


def flatten(nested: Any) -> list[Any]:
    """The entries of a table of any depth, in order. A number is a table of one entry."""
    flat = nested if isinstance(nested, list) else [nested]
    while flat and isinstance(flat[0], list):
        flat = [item for row in flat for item in row]
    return flat


def largest(values: Sequence[float | None]) -> float:
    """The largest size among the finite values, or 0."""
    return max((abs(x) for x in values if x is not None and math.isfinite(x)), default=0)


def gap(actual: float | None, expected: float | None) -> float:
    """How far apart two entries are. None is near only None, and NaN or infinity only its like."""
    if actual is None or expected is None:
        return 0.0 if actual is expected else math.inf
    if math.isfinite(actual) and math.isfinite(expected):
        return abs(actual - expected)
    # Only a mistake's model expects NaN or infinity.
    return math.inf if math.isfinite(actual) or math.isfinite(expected) else 0.0


def number(value: float | None, digits: int = 6) -> str:
    """A number as text, with no minus sign on a zero."""
    return "None" if value is None else f"{value + 0.0:.{digits}g}"


def code_of(value: Any) -> str:
    """Numbers, named tuples and lists of them as code, with long runs written as products."""
    if hasattr(value, "_fields"):
        return f"{type(value).__name__}({', '.join(map(code_of, value))})"
    if not isinstance(value, (list, tuple)):
        return repr(float(f"{round(value, 15):.12g}") + 0.0 if isinstance(value, float) else value)
    lists = []
    for times, group in groupby(runs(list(map(code_of, value))), key=lambda run: run[1]):
        items = [item for item, _ in group]
        if times == 1:
            lists.append(f"[{', '.join(items)}]")
        else:  # inner lists must not be shared: a function may change them in place
            lists += [
                f"[{x} for _ in range({times})]" if "[" in x else f"[{x}] * {times}" for x in items
            ]
    return " + ".join(lists) or "[]"


def runs(items: Sequence[Any]) -> list[tuple[Any, int]]:
    """Each item with the number of times that it stands in a row. Short runs are spelt out."""
    kept = []
    for item, run in groupby(items):
        times = len(list(run))
        kept += [(item, times)] if times >= _LEAST_RUN else [(item, 1)] * times
    return kept


def cuts(length: int) -> Iterator[tuple[int, int]]:
    """The (start, end) of what may be left out of a sequence: of a long one, big pieces first."""
    widths = [length // 2, length // 8, length // 32] if length > 8 else []
    for width in (width for width in widths if width > 1):
        for start in reversed(range(0, length, width)):
            yield start, min(start + width, length)
    # In a long one that still fails, a single item seldom matters more than the next.
    for position in range(min(length, LONG) if length > 1 else 0):
        yield position, position + 1


def plainer(value: Any, plain: Sequence[Any] = (0.0, 1.0, -1.0, 0.5)) -> Sequence[Any]:
    """Those of the `plain` values that come before this one."""
    return plain[: plain.index(value)] if value in plain else plain
