"""The one explainer: names, an example, clues and a line, all from the public cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Calls, Case
from rlgrade_kit._runtime.checking.clues import Clues, Contrast, clues
from rlgrade_kit._runtime.checking.crashes import CRASHES, crashes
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
from rlgrade_kit._runtime.checking.lines import Inspector, Pointer, origin, point

H = TypeVar("H", bound=Hypothesis)


class Adviser(Protocol[H]):
    """Knows what mistakes lead to: the grader by running their models, a hand-out from its data."""

    @property
    def says(self) -> Mapping[str, str]: ...

    @property
    def ignoring(self) -> Mapping[str, str]:
        """For an argument, the id of the mistake of never using it."""

    def singles(self) -> Iterable[H]: ...

    def several(self) -> Iterable[H]:
        """Hypotheses of more than one mistake. Those that fit must all have as many."""

    def example(self, diagnosis: Diagnosis, fitting: Sequence[H]) -> str: ...


class Experiments(NamedTuple):
    """What can be done with work that is code: calling it on further cases, and looking inside."""

    calls: Calls
    # Those of the public case at a position.
    contrasts: Callable[[int], Sequence[Contrast]] = lambda case: ()
    inspector: Inspector | None = None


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
    if not suspects and any(c.has_telling_answer(each, c.amounts) for c, each in zip(cases, seen)):
        diagnosis, suspects = _, fitting = diagnose(cases, seen, adviser.several)
    # No edit could mend the cases that reach unwritten code, and clues would be about that.
    stubs = [each.fault.text for each in seen if each.fault and each.is_unwritten]
    found, pointer = Clues(), Pointer()
    if experiments:
        calls, contrasts, inspector = experiments
        singles = None if suspects else list(adviser.singles())
        if not stubs and (not suspects or diagnosis.how == "part"):
            found = clues(cases, seen, calls, contrasts)
        if not stubs and inspector:
            pointer = point(cases, seen, calls, contrasts, inspector, singles)
        if singles is not None:
            ignored = [adviser.ignoring.get(each) for each in found.ignored]
            named = {e.ids[0]: e for e in [*isolate(cases, seen, singles), *pointer.remaining]}
            fitting = [*named.values()] or [e for e in singles if e.ids[0] in ignored][:1]
            # The edit may have mended what the other names are about.
            how = "all" if pointer.remaining and fitting[1:] else "part"
            diagnosis = Diagnosis([each.ids[0] for each in fitting], how)
            if not fitting and (suspects := crashes(seen)):
                diagnosis = Diagnosis(list(suspects[0].ids))
        if inspector and not (stubs or diagnosis.ids or pointer.lines):
            born = origin(cases, seen, inspector)
            pointer = pointer._replace(lines=born.lines, text=born.text)
    says = {name: text for name, (_, text) in (DISTORTIONS | CRASHES).items()} | dict(adviser.says)
    parts = [headline(subject, diagnosis, says), adviser.example(diagnosis, fitting)]
    parts += [*(f"Clue: {each}" for each in found.texts), pointer.text]
    if stubs and stubs[0] not in parts[1]:
        parts.append(f"A part is also not written yet:\n{stubs[0]}")
    text, are_alternatives = "\n".join(filter(None, parts)), diagnosis.how == "either"
    return Explanation(diagnosis.ids, text, are_alternatives, found.texts, pointer, suspects)
