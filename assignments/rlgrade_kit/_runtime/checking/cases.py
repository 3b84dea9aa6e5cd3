"""A case that is ready to run, and a case that is ready to be shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rlgrade_kit._runtime.values.answers import Output
from rlgrade_kit._runtime.checking.distribution import Distribution, Observation, misfit, read_reply
from rlgrade_kit._runtime.running.replies import Call, Reply


class Case(NamedTuple):
    """A call is right if it fits any one of the `laws`.

    An entry may be off by `tolerance` × (`unit` + the largest expected entry), where `unit` is the
    order of magnitude of the case's rewards.
    """

    call: Call
    laws: list[Distribution]
    tolerance: float
    outputs: Sequence[Output]
    unit: float = 1.0

    def read(self, reply: Reply) -> Observation:
        return read_reply(reply, self.outputs, self.laws[0].outcomes[0])

    def accepts(self, seen: Observation, laws: Sequence[Distribution] | None = None) -> bool:
        return any(
            misfit(seen, law, self.outputs, self.tolerance, self.unit) is None
            for law in (self.laws if laws is None else laws)
        )


class Example(NamedTuple):
    """`setting` gives the inputs in words and as code to paste.

    `working` holds the right updates as (entry, text): those of the last episode, if there are
    `episodes`. An example is shown only when every shorter run of its episodes comes out right.
    """

    case: Case
    setting: str
    working: list[tuple[str, str]]
    episodes: int = 0


class Divergence(NamedTuple):
    """What a mistake gives on an example, and the first update at which it goes wrong."""

    laws: list[Distribution]
    text: str
