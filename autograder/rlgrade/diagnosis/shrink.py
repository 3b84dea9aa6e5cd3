"""Making a failing case's inputs as small and as plain as they can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial

from rlgrade_core.values.base import Relabelling, Stage
from rlgrade_core.values.inputs import Inputs

# Pairs of arguments whose lengths are known to have nothing to do with each other.
Apart = Collection[tuple[str, str]]


def shrink(
    inputs: Inputs, fails: Callable[[Inputs], bool | None], tries: int, apart: Apart = ()
) -> tuple[Inputs, bool]:
    """The smallest inputs found, and whether the search ended by itself.

    It ends early once `fails` gives None.
    """
    passes: list[Callable[[Inputs], Iterator[Inputs]]] = [
        partial(simpler, each, apart=apart) for each in Stage
    ]
    passes[Stage.PLAIN_NUMBERS.value : Stage.PLAIN_NUMBERS.value] = [_fewer_states, _fewer_actions]
    idle, turn = 0, 0
    while idle < len(passes):
        candidates = passes[turn % len(passes)]
        idle, turn, rejected = idle + 1, turn + 1, 0
        while True:
            # What has been rejected in this pass is not tried again until the next round.
            for position, candidate in enumerate(candidates(inputs)):
                if position >= rejected:
                    if (tries := tries - 1) < 0 or (verdict := fails(candidate)) is None:
                        return inputs, False
                    if verdict:
                        inputs, idle, rejected = candidate, 0, position
                        break
            else:
                break
    return inputs, True


def simpler(stage: Stage, inputs: Inputs, apart: Apart = ()) -> Iterator[Inputs]:
    """With one argument simpler. A length that another argument shares stays as it is."""
    if stage is Stage.PLAIN_ROWS and _is_rigid(inputs):
        return
    for name, kind in inputs.types.items():
        rest = (n for n in inputs if n != name and (name, n) not in apart)
        others = (inputs.types[n].lengths(inputs[n]) for n in rest)
        shared = kind.lengths(inputs[name]) & set().union(*others)
        for value in kind.simpler(inputs[name], stage):
            if shared and _outline(value) != _outline(inputs[name]):
                continue
            yield (candidate := inputs.but(name, value))
            if stage is Stage.PLAIN_NUMBERS:
                # The plainer number may need other rewards, which a later pass simplifies again.
                yield candidate.changed(
                    lambda k, x: k.with_amounts(x, lambda _: 1.0) if k.steps(x) else x
                )


def _outline(value: object) -> object:
    return (
        list(map(_outline, value)) if isinstance(value, list) else getattr(value, "shape", ()) or 0
    )


def _is_rigid(inputs: Inputs) -> bool:
    return any(kind.is_rigid for kind in inputs.types.values())


def _may_drop(inputs: Inputs, size: int) -> bool:
    """Not if an argument whose axes are unknown could run over the same states or actions."""
    unknown = (n for n, kind in inputs.types.items() if kind.has_unknown_axes)
    is_shared = any(size in inputs.types[name].lengths(inputs[name]) for name in unknown)
    return size > 1 and not is_shared and not _is_rigid(inputs)


def _fewer_states(inputs: Inputs) -> Iterator[Inputs]:
    """Drop a state; where episodes visit it, they visit another instead."""
    n, visited = inputs.size("S"), inputs.mentions("S")
    for state in sorted(range(n * _may_drop(inputs, n)), key=lambda s: (s in visited, -s)):
        kept = [each for each in range(n) if each != state]
        for substitute in range(min(len(kept), 3) if state in visited else 1):
            new = [kept.index(each) if each != state else substitute for each in range(n)]
            yield inputs.relabelled(Relabelling("S", kept, new))


def _fewer_actions(inputs: Inputs) -> Iterator[Inputs]:
    n, last = inputs.size("A"), max(inputs.mentions("A"), default=0)
    if not n and _may_drop(inputs, last + 1):
        yield inputs.relabelled(Relabelling("A", [0], [0] * (last + 1)))
    for action in range(n * _may_drop(inputs, n)):
        kept = [each for each in range(n) if each != action]
        new = [each - (each > action) if each != action else 0 for each in range(n)]
        yield inputs.relabelled(Relabelling("A", kept, new))
