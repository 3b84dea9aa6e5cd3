"""The one explainer: names, an example, clues and a line, all from the public cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from rlgrade_kit._runtime.checking.cases import Calls, Case, first_failure
from rlgrade_kit._runtime.checking.clues import Clues, Contrast, clues
from rlgrade_kit._runtime.checking.crashes import CRASHES, crashes
from rlgrade_kit._runtime.checking.diagnosis import (
    Diagnosis,
    Hypothesis,
    Suspect,
    diagnose,
    is_vague,
    named,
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

    def illustration(self, single: H) -> str:
        """An example of a function that has just this mistake."""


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


class _Names(NamedTuple):
    """A diagnosis, the models that its example is made from, and what may be charged for."""

    diagnosis: Diagnosis
    fitting: Sequence[Any] = ()
    suspects: Sequence[Suspect] = ()


def explain(
    subject: str,
    cases: Sequence[Case],
    seen: Sequence[Observation],
    adviser: Adviser[H],
    experiments: Experiments | None = None,
) -> Explanation:
    names = _whole_account(cases, seen, adviser, is_code=bool(experiments))
    stubs = [each.fault.text for each in seen if each.fault and each.is_unwritten]
    found, pointer = Clues(), Pointer()
    if experiments:
        calls, contrasts, inspector = experiments
        # No edit could mend the cases that reach unwritten code, and clues would be about that.
        inspector = None if stubs else inspector
        n_named = len(names.suspects[0].ids) if names.suspects else 0
        singles = [] if n_named else list(adviser.singles())
        if not stubs and (not n_named or names.diagnosis.how == "part"):
            found = clues(cases, seen, calls, contrasts)
        if inspector:
            pointer = point(cases, seen, calls, contrasts, inspector, singles, n_named)
        ignored = adviser.ignoring.get(found.ignored, "")
        if not n_named:
            names = _partial_account(cases, seen, singles, pointer, ignored)
        elif borne_out := [each for each in names.fitting if ignored in each.ids]:
            names = _Names(named([each.ids for each in borne_out]), borne_out, borne_out)
        if inspector and not (names.diagnosis.ids or pointer.lines):
            born = origin(cases, seen, inspector)
            pointer = pointer._replace(lines=born.lines, text=born.text)
    diagnosis, fitting, suspects = names
    says = {name: text for name, (_, text) in (DISTORTIONS | CRASHES).items()} | dict(adviser.says)
    example = adviser.example(diagnosis, fitting)
    parts = [headline(subject, diagnosis, says), example]
    parts += [*(f"Clue: {each}" for each in found.texts), pointer.text]
    for each in pointer.remaining:
        parts += ["It would then go wrong like this:", adviser.illustration(each)]
    if stubs and stubs[0] not in example:
        parts.append(f"A part is also not written yet:\n{stubs[0]}")
    text, are_alternatives = "\n".join(filter(None, parts)), diagnosis.how == "either"
    return Explanation(diagnosis.ids, text, are_alternatives, found.texts, pointer, suspects)


def _whole_account(
    cases: Sequence[Case], seen: Sequence[Observation], adviser: Adviser[H], is_code: bool
) -> _Names:
    """The simplest comes first: one mistake, a distorted result, several mistakes."""
    diagnosis, fitting = diagnose(cases, seen, adviser.singles)
    is_open = is_code and all(is_vague(each, len(cases)) for each in fitting)
    if is_open and (distorted := distortions(cases, seen)):
        return _Names(Diagnosis(distorted[0].ids), (), distorted)
    # Zeros are what many sets of mistakes come to.
    if not fitting and any(c.has_telling_answer(each, c.amounts) for c, each in zip(cases, seen)):
        diagnosis, fitting = diagnose(cases, seen, adviser.several)
    return _Names(diagnosis, fitting, fitting)


def _partial_account(
    cases: Sequence[Case],
    seen: Sequence[Observation],
    singles: Sequence[H],
    pointer: Pointer,
    ignored: str,
) -> _Names:
    """The known mistakes that show beside an unknown bug, or the kind of crash."""
    left = [each.ids[0] for each in pointer.remaining]
    if crashed := crashes(seen[first_failure(cases, seen)]):
        return _Names(Diagnosis([*crashed[0].ids, *left]), (), crashed)
    # What one edit repairs is one bug, which must be like a known one on most cases.
    isolated = isolate(cases, seen, singles, 2 / 3 if pointer.repairs else 1 / 3)
    fitting = [each for each in isolated if each.ids[0] not in left]
    if not (fitting or left):
        fitting = [each for each in singles if each.ids[0] == ignored][:1]
    # An edit may have mended all that is not named.
    how = "all" if pointer.repairs or (left and fitting) else "part"
    return _Names(Diagnosis([*(each.ids[0] for each in fitting), *left], how), fitting)
