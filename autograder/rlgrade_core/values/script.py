"""Value types of the calls that are made to a class's objects, and of what they give."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlgrade_core.values.base import (
    Generators,
    Malformed,
    Relabelling,
    Stage,
    ValueType,
    cuts,
    runs,
)
from rlgrade_core.values.containers import is_sequence, read_table
from rlgrade_core.values.plain import snapshot

Argument = tuple[ValueType, Any]


class MethodCall(NamedTuple):
    """One call, to the object with the number `on`. Its result counts if it `is_asked`."""

    method: str
    arguments: list[Argument]
    is_asked: bool
    on: int = 0

    def changed(self, change: Callable[[ValueType, Any], Any]) -> MethodCall:
        """The call with each argument replaced by `change(its type, its value)`."""
        return self._replace(arguments=[(kind, change(kind, x)) for kind, x in self.arguments])

    def code(self) -> str:
        given = ", ".join(kind.code(value) for kind, value in self.arguments)
        return f"{variable_for(self.on)}.{self.method}({given})"


def variable_for(on: int) -> str:
    """The name that code shown to a student gives the object with this number."""
    return f"agent{on + 1}" if on else "agent"


def code_for_calls(construction: str, calls: Sequence[MethodCall], showing: str) -> list[str]:
    """Lines that make the objects and call them. A call that is asked for is put into `showing`."""
    lines, made = [], set()
    for call, times in runs(calls):
        if call.on not in made:
            lines.append(f"{variable_for(call.on)} = {construction}")
            made.add(call.on)
        line = showing.format(call.code()) if call.is_asked else call.code()
        lines.append(f"for _ in range({times}): {line}" if times > 1 else line)
    return lines


class Script(ValueType):
    """A list of calls to methods. It is a case's last argument; the others go to the constructor.

    The name of an argument's type goes into the seed of a case's draws, so renaming this class
    would change what a student's agent draws.
    """

    def fits(self, value: Any) -> bool:
        return isinstance(value, list) and bool(value) and isinstance(value[0], MethodCall)

    def encode(self, value: Any) -> Any:
        return [
            [method, [[kind.spec(), kind.encode(x)] for kind, x in arguments], *rest]
            for method, arguments, *rest in value
        ]

    def decode(self, data: Any) -> Any:
        def typed(spec: Any, encoded: Any) -> Argument:
            return (kind := ValueType.of_spec(spec)), kind.decode(encoded)

        return [
            MethodCall(m, [typed(*x) for x in arguments], *rest) for m, arguments, *rest in data
        ]

    def copier(self, value: Any, generators: Generators) -> Callable[[], Any]:
        copiers = [call.changed(lambda kind, x: kind.copier(x, generators)) for call in value]
        return lambda: [call.changed(lambda _, copier: copier()) for call in copiers]

    def driving(self, function: Callable[..., Any], position: int) -> Callable[..., Any]:
        def follow(*arguments: Any) -> list[Any]:
            *given, calls = arguments
            objects, results = {}, []
            for method, typed, is_asked, on in calls:
                if on not in objects:
                    objects[on] = function(*map(snapshot, given))
                result = getattr(objects[on], method)(*(value for _, value in typed))
                if is_asked:
                    results.append(snapshot(result))
            return results

        return follow

    def trial(self, function: str, others: list[str], value: Any) -> list[str]:
        return code_for_calls(f"{function}({', '.join(others)})", value, "print({})")

    def words(self, value: Any, has_actions: bool) -> list[str]:
        calls = [f"{call.code()} {n} times" if n > 1 else call.code() for call, n in runs(value)]
        return [f"Calls: {', '.join(calls)}"]

    def mentions(self, value: Any, axis: str) -> set[int]:
        return {n for call in value for kind, x in call.arguments for n in kind.mentions(x, axis)}

    def amounts(self, value: Any) -> list[float]:
        return [n for call in value for kind, x in call.arguments for n in kind.amounts(x)]

    def relabelled(self, value: Any, relabelling: Relabelling) -> Any:
        return [call.changed(lambda kind, x: kind.relabelled(x, relabelling)) for call in value]

    def with_amounts(self, value: Any, change: Callable[[Any], Any]) -> Any:
        return [call.changed(lambda kind, x: kind.with_amounts(x, change)) for call in value]

    def simpler(self, value: Any, stage: Stage) -> Iterator[Any]:
        if stage is Stage.FEWER_STEPS:
            for start, end in cuts(len(value)):
                shorter = value[:start] + value[end:]
                if any(call.is_asked for call in shorter):
                    yield shorter
        for t, call in enumerate(value):
            for i, (kind, x) in enumerate(call.arguments):
                for other in kind.simpler(x, stage):
                    arguments = [*call.arguments[:i], (kind, other), *call.arguments[i + 1 :]]
                    yield [*value[:t], call._replace(arguments=arguments), *value[t + 1 :]]


class MethodResults(ValueType):
    """The results of the calls that were asked. Each is a number, list or table, held as rows."""

    is_shown_whole = True
    entry_depth = 1

    def expected(self, value: Any) -> Any:
        try:
            tables = [np.array(each, dtype=float, ndmin=2) for each in value]
        except (TypeError, ValueError):
            tables = []
        if not tables or any(each is None for each in value) or max(map(np.ndim, tables)) > 2:
            raise Malformed("should be numbers, lists or tables, from at least one `ask`")
        return [each.tolist() for each in tables]

    def read(self, data: Any, like: Any, name: str) -> Any:
        if not is_sequence(data) or len(data) != len(like):
            raise Malformed("It interfered with the calls to its methods.")
        found = []
        for count, (result, rows) in enumerate(zip(data, like), 1):
            shape = tuple(size for size in (len(rows), len(rows[0])) if size > 1)
            table = read_table(result, shape, f"Result {count}" if len(like) > 1 else "The result")
            found.append(np.reshape(table, (len(rows), -1)).tolist())
        return found

    def show(self, result: Any, is_expected: bool = False) -> str:
        return ", then ".join(ValueType.show(self, np.squeeze(each).tolist()) for each in result)
