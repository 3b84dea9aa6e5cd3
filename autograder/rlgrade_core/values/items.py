"""Value types of lists, tuples, sets and dicts of other values. They are passed on as they are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from numbers import Integral
from typing import Any, cast

from rlgrade_core.values.base import Generators, ValueType

CONTAINERS = {each.__name__: each for each in (list, tuple, dict, set, frozenset)}


def items_in(value: Any) -> Iterable[Any]:
    """What a container holds, in a fixed order. A dict's items are its pairs."""
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=repr)
    return value.items() if isinstance(value, dict) else value


@dataclass(frozen=True)
class Items(ValueType):
    """One of the `CONTAINERS`. The `types` of its items repeat."""

    kind: str
    types: Sequence[ValueType]

    @property
    def is_random(self) -> bool:  # type: ignore[override]
        return any(each.is_random for each in self.types)

    def spec(self) -> list[Any]:
        return [type(self).__name__, self.kind, *(each.spec() for each in self.types)]

    @classmethod
    def _with_fields(cls, *fields: Any) -> ValueType:
        return cls(fields[0], tuple(map(ValueType.of_spec, fields[1:])))

    def _typed(self, value: Any) -> Iterator[tuple[ValueType, Any]]:
        return zip(cycle(self.types), items_in(value))

    def _of(self, items: list[Any]) -> Any:
        return CONTAINERS[self.kind](items)

    def fits(self, value: Any) -> bool:
        return type(value).__name__ == self.kind

    def encode(self, value: Any) -> Any:
        items = [kind.encode(item) for kind, item in self._typed(value)]
        return ["set", *items] if self.kind in ("set", "frozenset") else items

    def decode(self, data: Any) -> Any:
        items = data[1:] if self.kind == "dict" and data[:1] == ["dict"] else data
        if self.kind in ("set", "frozenset"):  # `encode` marks a set as `plain` does
            items = data[1:]
        return self._of([kind.decode(item) for kind, item in self._typed(items)])

    def copier(self, value: Any, generators: Generators) -> Callable[[], Any]:
        copiers = [kind.copier(item, generators) for kind, item in self._typed(value)]
        return lambda: self._of([copy() for copy in copiers])

    def code(self, value: Any) -> str:
        items = [kind.code(item) for kind, item in self._typed(value)]
        if self.kind == "dict":
            pairs = [cast(Items, kind)._typed(pair) for kind, pair in self._typed(value)]
            entries = (": ".join(kind.code(x) for kind, x in pair) for pair in pairs)
            return f"{{{', '.join(entries)}}}"
        if self.kind == "tuple":
            return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
        listed = f"[{', '.join(items)}]"
        return listed if self.kind == "list" else f"{self.kind}({listed})"

    @property
    def has_unknown_axes(self) -> bool:
        return True

    def lengths(self, value: Any) -> set[int]:
        """Its own length, its items' lengths, and for a dict those of a table with its keys."""
        keys = [k if isinstance(k, tuple) else (k,) for k in value] if self.kind == "dict" else []
        indices = ([int(k) for k in part if isinstance(k, Integral)] for part in zip(*keys))
        own = {len(value), *(max(each) + 1 for each in indices if each)}
        return own.union(*(kind.lengths(item) for kind, item in self._typed(value)))
