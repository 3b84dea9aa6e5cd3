"""The mistakes that need no model, and so serve every exercise: the right result, distorted."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.values.base import flatten, shape_of
from rlgrade_kit._runtime.values.outputs import distance

# By id: the severity, and what continues a sentence that starts with the function's name.
DISTORTIONS: dict[str, tuple[Literal["slip", "idea"], str]] = {
    "result-rounded": ("slip", "rounds its result; return it as it is."),
    "result-reversed": ("slip", "gives the right numbers in reverse order."),
    "result-transposed": ("slip", "gives the right table with its axes swapped."),
    "result-negated": ("slip", "gives the right numbers with the wrong sign."),
    "zeros-filled": ("slip", "is right but for entries that should be 0. Do they start at 0?"),
    "result-scaled": ("idea", "gives the right numbers, all multiplied or divided by one factor."),
}
_MOST_DECIMALS = 6


class Distortion(NamedTuple):
    """`undo(case, yours, right)` gives one output as it was before it was distorted."""

    id: str
    undo: Callable[[Case, Any, Any], Any]
    # The names of the outputs that it applies to.
    outputs: Collection[str] = ()

    @property
    def ids(self) -> list[str]:
        return [self.id]

    def gives(self, case: Case, seen: Observation) -> bool:
        """Whether every output is right once the distortion is undone."""
        if seen.fault:
            # A table that is not square cannot even be read the wrong way round.
            shapes = map(shape_of, case.expected[0].outcomes[0])
            is_oblong = any(len(set(shape)) > 1 for shape in shapes)
            return self.id == "result-transposed" and seen.fault.kind == "malformed" and is_oblong
        rights = [outcome for each in case.expected for outcome in each.outcomes]
        return all(
            any(all(map(partial(self._fits, case), case.outputs, yours, right)) for right in rights)
            for yours, _ in seen.answers
        )

    def _fits(self, case: Case, output: Any, yours: Any, right: Any) -> bool:
        def is_right(value: Any) -> bool:
            return max(output.type.gaps(value, right, case.unit), default=0) <= case.tolerance

        is_table = shape_of(yours) == shape_of(right) and None not in flatten(yours) + flatten(
            right
        )
        if output.name not in self.outputs or not is_table:
            return is_right(yours)
        with np.errstate(all="ignore"):
            undone = self.undo(case, np.array(yours), np.array(right))
        return np.shape(undone) == shape_of(right) and is_right(undone.tolist())


def distortions(cases: Sequence[Case], seen: Sequence[Observation]) -> list[Distortion]:
    """Those of one id that give the result on every case, the extreme ones too."""
    wrong = [(case, each) for case, each in zip(cases, seen) if not case.accepts(each)]
    telling = [(c, e) for c, e in wrong if e.answers and c.is_telling(e.answers[0][0])]
    if not telling or any(case.repeats > 1 for case, _ in telling):
        return []
    outputs = {
        output.name
        for case, each in telling
        for k, output in enumerate(case.outputs)
        if all(
            distance(each.answers[0][0][k:][:1], right.outcomes[0][k:][:1], [output], case.unit)
            > case.tolerance
            for right in case.expected
        )
    }
    candidates = (each._replace(outputs=outputs) for each in _candidates(*telling[0]))
    found = [
        each for each in candidates if all(each.gives(*x) for x in [*wrong, *zip(cases, seen)])
    ]
    # Any one number is some multiple of the right one.
    found = [each for each in found if len(telling) > 1 or each.id == "result-rounded"]
    return [each for each in found if each.id == found[0].id]


def _candidates(case: Case, seen: Observation) -> Iterator[Distortion]:
    for decimals in range(_MOST_DECIMALS + 1):
        yield Distortion("result-rounded", partial(_unrounded, decimals))
    yield Distortion("result-reversed", lambda _, yours, __: yours[::-1] if yours.ndim else yours)
    yield Distortion("result-transposed", lambda _, yours, __: yours.T)
    yield Distortion("result-negated", lambda _, yours, __: -yours)
    yield Distortion("zeros-filled", lambda _, yours, right: np.where(right == 0, 0, yours))
    for name in (name for name, value in case.inputs.items() if isinstance(value, (int, float))):
        for power in (1, -1):
            yield Distortion("result-scaled", partial(_divided_by_argument, name, power))
    for yours, right in zip(seen.answers[0][0], case.expected[0].outcomes[0]):
        pairs = [pair for pair in zip(flatten(yours), flatten(right)) if all(pair)]
        if pairs:
            x, y = max(pairs, key=lambda pair: abs(pair[1]))
            yield Distortion("result-scaled", partial(_divided, x / y))


def _unrounded(decimals: int, _: Case, yours: Any, right: Any) -> Any:
    """A tie may have gone either way."""
    is_round = np.isclose(yours, yours.round(decimals), rtol=1e-7, atol=0)
    is_near = abs(yours - right) <= 0.5001 * 10.0**-decimals
    return np.where(is_round, np.where(is_near, right, yours), np.nan)


def _divided(factor: float, _: Case, yours: Any, right: Any) -> Any:
    return yours / factor if factor else np.where(yours == 0, right, yours)


def _divided_by_argument(name: str, power: int, case: Case, yours: Any, right: Any) -> Any:
    return _divided(np.float64(case.inputs[name] or 0) ** power, case, yours, right)
