"""The one explainer: names, an example, clues and a line, all from the public cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Calls, Case
from rlgrade_kit._runtime.checking.clues import Contrast, clues
from rlgrade_kit._runtime.checking.diagnosis import (
    Diagnosis,
    Hypothesis,
    Suspect,
    diagnose,
    is_vague,
)
from rlgrade_kit._runtime.checking.distortions import DISTORTIONS, distortions
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.checking.feedback import headline
from rlgrade_kit._runtime.checking.isolation import isolate
from rlgrade_kit._runtime.checking.lines import Pointer, point
from rlgrade_kit._runtime.running.replies import Call, Listing

H = TypeVar("H", bound=Hypothesis)


class Adviser(Protocol[H]):
    """Knows what mistakes lead to: the grader by running their models, a hand-out from its data."""

    @property
    def says(self) -> Mapping[str, str]: ...

    def singles(self) -> Iterable[H]: ...

    def several(self) -> Iterable[H]:
        """Hypotheses of more than one mistake. Those that fit must all have as many."""

    def example(self, diagnosis: Diagnosis, fitting: Sequence[H]) -> str: ...


class Experiments(NamedTuple):
    """What can be done with work that is code: calling it on further cases, and editing it."""

    calls: Calls
    # Those of the public case at a position.
    contrasts: Callable[[int], Sequence[Contrast]] = lambda case: ()
    list_edits: Callable[[Call], Listing] = lambda call: Listing()


class Explanation(NamedTuple):
    """The ids of the mistakes that were named, and all that their author reads."""

    mistakes: Sequence[str]
    text: str
    # Whether they fit alike, so that only one of them need be true.
    are_alternatives: bool = False
    clues: Sequence[str] = ()
    pointer: Pointer = Pointer()
    # Each gives the student's results on the public cases, and may be tried on others.
    suspects: Sequence[Suspect] = ()


def explain(
    subject: str,
    cases: Sequence[Case],
    seen: Sequence[Observation],
    adviser: Adviser[H],
    experiments: Experiments | None = None,
) -> Explanation:
    """The simplest account comes first: one mistake, a distorted result, several, some of them."""
    diagnosis, fitting = diagnose(cases, seen, adviser.singles)
    suspects: Sequence[Suspect] = fitting
    is_open = experiments and all(is_vague(each, len(cases)) for each in fitting)
    if is_open and (distorted := distortions(cases, seen)):
        diagnosis, suspects, fitting = Diagnosis(distorted[0].ids), distorted, []
    # Zeros are what many sets of mistakes come to.
    if not suspects and any(case.has_telling_answer(each) for case, each in zip(cases, seen)):
        diagnosis, suspects = _, fitting = diagnose(cases, seen, adviser.several)
    if not suspects and experiments:
        fitting = isolate(cases, seen, list(adviser.singles()))
        diagnosis = Diagnosis([each.ids[0] for each in fitting], "part")
    says = {name: text for name, (_, text) in DISTORTIONS.items()} | dict(adviser.says)
    example, found, pointer = adviser.example(diagnosis, fitting), [], Pointer()
    if experiments:
        calls, contrasts, list_edits = experiments
        if not suspects or diagnosis.how == "part":
            found = clues(cases, seen, calls, contrasts)
        pointer = point(cases, seen, calls, contrasts, list_edits, is_named=bool(suspects))
    parts = [headline(subject, diagnosis, says), example, *(f"Clue: {x}" for x in found)]
    text = "\n".join(filter(None, [*parts, pointer.text]))
    return Explanation(diagnosis.ids, text, diagnosis.how == "either", found, pointer, suspects)
