"""The case: the inputs of a call, and what is expected of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rlgrade_core.cases.distribution import Distribution, Miscount, Observation
from rlgrade_core.replies import MAX_DISTINCT_VALUES, Call, Fault, Reply
from rlgrade_core.values.base import Malformed, flatten
from rlgrade_core.values.containers import FLOAT16_TOLERANCE, has_float16
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.outputs import Answer, Output, as_returned, read_answer

Calls = Callable[[Sequence[Call]], Sequence[Reply]]
Events = Callable[[Answer], list[str]]


@dataclass(frozen=True, eq=False)
class Case:
    """Inputs, and the results that are right for them."""

    inputs: Inputs
    # The calls are right if they fit any one of these.
    expected: list[Distribution]
    outputs: Sequence[Output]
    # An entry may be off by `tolerance` × (`unit` + the largest expected entry).
    tolerance: float
    # The order of magnitude of the rewards.
    unit: float = 1.0
    # How often the function is called.
    repeats: int = 1
    # Whether it is given much more time.
    heavy: bool = False
    # Its name, if it is from a lecture.
    lecture: str = ""
    # Its group's name, if it is only judged, and has no twin and no part in diagnosis.
    extreme: str = ""
    # Names the independent draws in a result.
    events: Events | None = None

    @cached_property
    def call(self) -> Call:
        """The request that has a worker run this case."""
        # Rounding may make several values of one outcome.
        most_values = max(MAX_DISTINCT_VALUES, 4 * sum(len(e.outcomes) for e in self.expected))
        if not self.expected[0].lists_every_outcome:
            most_values += self.repeats
        return Call(self.inputs.encoded, self.repeats, self.heavy, most_values)

    @property
    def bulk(self) -> tuple[bool, int, int]:
        """How much there is to run and to read. Extreme numbers are the hardest to read."""
        return bool(self.extreme), self.repeats, self.inputs.bulk

    @property
    def is_large(self) -> bool:
        """Whether it is extreme, or one long run."""
        return bool(self.extreme) or (self.heavy and self.repeats == 1)

    def read(self, reply: Reply) -> Observation:
        """The answers in a worker's reply, in the shapes that are expected."""
        if reply.fault:
            return Observation([], reply.fault, reply.printed)
        like = self.expected[0].outcomes[0]
        try:
            answers = [(read_answer(value, self.outputs, like), n) for value, n in reply.values]
        except Malformed as error:
            return Observation([], Fault("malformed", str(error)), reply.printed)
        is_coarse = any(has_float16(value) for value, _ in reply.values)
        return Observation(answers, None, reply.printed, FLOAT16_TOLERANCE if is_coarse else 0.0)

    def misfit(self, seen: Observation, expected: Distribution) -> Fault | Answer | Miscount | None:
        """What in the calls speaks against this distribution, if anything."""
        return expected.misfit(seen, self.outputs, self.tolerance, self.unit)

    def accepts(self, seen: Observation, expected: Sequence[Distribution] | None = None) -> bool:
        """Whether the calls were right or, given what a mistake leads to, were like that."""
        return any(self.misfit(seen, each) is None for each in expected or self.expected)

    def is_failed_by(
        self, expected: Sequence[Distribution], right: Sequence[Distribution] | None = None
    ) -> bool:
        """Whether code that follows the first of these fails, if its counts are as expected.

        `right` takes the place of the case's own expectation.
        """
        first = expected[0]
        if first.raises or first.frozen:
            return True
        answers = [as_returned(each, self.outputs) for each in first.outcomes]
        if self.repeats == 1:
            return any(not self.accepts(Observation([(answer, 1)]), right) for answer in answers)
        counts = [round(chance * self.repeats) for chance in first.chances]
        seen = Observation([pair for pair in zip(answers, counts) if pair[1]])
        return not self.accepts(seen, right)

    def is_telling(self, answer: Answer) -> bool:
        """Whether it is more than zeros, nan or an argument, which many bugs give alike."""
        given = [data for _, _, data in self.inputs.encoded]
        parts = (flatten(part) for part in answer if part not in given)
        return any(x and math.isfinite(x) for part in parts for x in part)

    def has_telling_answer(self, seen: Observation, outputs: Sequence[int] = ()) -> bool:
        """Whether some answer `is_telling`, in the outputs at these positions or else in any."""
        parts = ([answer[k] for k in outputs] or answer for answer, _ in seen.answers)
        return any(map(self.is_telling, parts))

    def computed_entries(self, seen: Observation | None) -> dict[int, float]:
        """By position in the whole answer, the amounts that are not 0, nan or given in an input."""
        if not seen or not seen.answers:
            return {}
        given, entries = set(self.inputs.amounts), list[float]()
        for k, part in enumerate(seen.answers[0][0]):
            entries += [x if k in self.amounts else 0 for x in flatten(part)]
        return {i: x for i, x in enumerate(entries) if x and math.isfinite(x) and x not in given}

    @property
    def amounts(self) -> list[int]:
        """The positions of the outputs that are amounts, and so cannot be right by chance."""
        kinds = enumerate(output.type for output in self.outputs)
        return [k for k, kind in kinds if not (kind.is_shown_whole or kind.is_context)]


def first_failure(cases: Sequence[Case], seen: Sequence[Observation]) -> int:
    """The position of the first failed case, passing over those that reach unwritten code."""
    failed = [i for i, case in enumerate(cases) if not case.accepts(seen[i])]
    return min(failed, key=lambda i: seen[i].is_unwritten, default=0)


def observe(cases: Sequence[Case], calls: Calls) -> list[Observation]:
    """Run the cases, and return what the function did on each."""
    return [case.read(reply) for case, reply in zip(cases, calls([case.call for case in cases]))]
