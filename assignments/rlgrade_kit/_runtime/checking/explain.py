"""The one explainer: it names the mistakes that a function behaves like, and gives an example."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.diagnosis import Diagnosis, Hypothesis, diagnose
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.feedback import headline

H = TypeVar("H", bound=Hypothesis)


class Adviser(Protocol[H]):
    """Knows what mistakes lead to: the grader by running their models, a hand-out from its data."""

    @property
    def says(self) -> Mapping[str, str]: ...

    def singles(self) -> Iterable[H]: ...

    def pairs(self) -> Iterable[H]: ...

    def example(self, diagnosis: Diagnosis, fitting: Sequence[H]) -> str: ...


class Explanation(NamedTuple):
    """The ids of the mistakes that were named, and all that their author reads."""

    mistakes: Sequence[str]
    text: str
    # Whether they fit alike, so that only one of them need be true.
    are_alternatives: bool = False


def explain(
    subject: str, cases: Sequence[Case], seen: Sequence[Observation], adviser: Adviser[H]
) -> Explanation:
    diagnosis, fitting = diagnose(cases, seen, adviser.singles, adviser.pairs)
    parts = [headline(subject, diagnosis, adviser.says), adviser.example(diagnosis, fitting)]
    return Explanation(diagnosis.ids, "\n".join(filter(None, parts)), diagnosis.how == "either")
