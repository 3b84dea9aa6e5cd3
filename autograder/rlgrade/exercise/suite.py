"""All the cases of one exercise, for one seed."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from rlgrade.faults import SetupError
from rlgrade.grading.arguments import disguise, scaled
from rlgrade.exercise.chance import as_answer, fresh, laws_of
from rlgrade.exercise.groups import Arguments, Convergence, Events, Exercise, Group
from rlgrade.exercise.parts import Mistake
from rlgrade_kit._runtime.values.answers import distance, shape_of
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution
from rlgrade_kit._runtime.running.replies import Call
from rlgrade_kit._runtime.values.plain import encode

# The reference must use no more of a convergence bound than this.
_ROOM_TO_SPARE = 0.8
_MAX_REDRAWS = 200
DEFAULT_REPEATS = 2000
_DIMENSIONS = {"number": 0, "list": 1, "actions": 2, "episode": 2, "transitions": 3}


class Trial(NamedTuple):
    """A case with what it was made from. `lecture` names a canonical one.

    `extreme` names the group of a case that has no part in diagnosis.
    """

    case: Case
    arguments: Arguments
    events: Events | None = None
    lecture: str = ""
    extreme: str = ""

    @property
    def bulk(self) -> tuple[bool, int, int]:
        """How much there is to run and to read. Extreme numbers are the hardest to read."""
        return bool(self.extreme), self.case.call.repeats, len(json.dumps(self.case.call.arguments))


def _call(arguments: Arguments, repeats: int, heavy: bool) -> Call:
    return Call([encode(value) for value in arguments.values()], repeats, heavy)


def _check_outputs(exercise: Exercise, law: Distribution) -> None:
    for output, part in zip(exercise.outputs, law.outcomes[0]):
        dimensions = len(shape_of(part))
        wanted = _DIMENSIONS.get(output.form, max(dimensions, 1))
        if dimensions != wanted:
            raise SetupError(
                f"{exercise.name}: {output.name} has {dimensions} dimension(s), and the form "
                f'"{output.form}" needs {wanted}. Check `outputs`.'
            )


class Suite:
    def __init__(self, exercise: Exercise, mistakes: Sequence[Mistake], seed: str) -> None:
        self.exercise = exercise
        self.mistakes = mistakes
        self.name = exercise.name
        self._seed = seed

    def rng(self, purpose: str) -> Random:
        """Seeding from text hashes it, so one generator tells nothing of another."""
        return Random(f"{self._seed}/{self.name}/{purpose}")

    def trial(self, given: Arguments, group: Group | None = None, repeats: int = 1) -> Trial:
        exercise = self.exercise
        arguments = self._own(given)
        unit = group.unit if group else 1.0
        arguments = arguments if unit == 1 else scaled(arguments, unit)
        events = group.events if group else None
        laws: list[Distribution] = []
        for right in exercise.answers or [exercise.reference]:
            laws += [
                x for x in laws_of(right, arguments, exercise.outputs, events) if x not in laws
            ]
        _check_outputs(exercise, laws[0])
        repeats = group.repeats if group else repeats
        if repeats == 1 and len(laws[0].outcomes) > 1:
            repeats = DEFAULT_REPEATS  # one call would accept any result that is possible
        call = _call(arguments, repeats, repeats > 1 or bool(group and group.heavy))
        tolerance = (group and group.tolerance) or exercise.tolerance
        case = Case(call, laws, tolerance, exercise.outputs, unit)
        return Trial(case, arguments, events, extreme=group.name if group and group.extreme else "")

    def _own(self, given: Arguments) -> Arguments:
        try:
            return {name: given[name] for name in self.exercise.parameters}
        except KeyError as error:
            raise SetupError(f"A case of {self.name} gives no value for {error}.") from None

    def like(self, trial: Trial, arguments: Arguments) -> Trial:
        """A trial of other arguments, called as often and judged as closely."""
        other = self.trial(arguments, repeats=trial.case.call.repeats)
        case = other.case._replace(tolerance=trial.case.tolerance, unit=trial.case.unit)
        return other._replace(case=case, extreme=trial.extreme)

    @cached_property
    def probes(self) -> list[Trial]:
        """The public cases, smallest first. They are the same whatever the seed."""
        exercise = self.exercise
        probes = [
            self.trial(arguments, repeats=exercise.lecture_repeats)._replace(lecture=name)
            for name, arguments in exercise.lecture.items()
        ]
        for group in exercise.groups:
            if isinstance(group, Group):
                rng = Random(f"public/{self.name}/{group.name}")
                probes += [self.trial(each, group) for each in group.drawn(rng, group.public)]
        return sorted(probes, key=lambda probe: probe.bulk)

    @cached_property
    def twins(self) -> list[Trial]:
        """The probes in disguise. Only the lectures' are worth calling many times over."""
        rng = self.rng("twins")
        return [
            self.like(probe, disguise(probe.arguments, rng))._replace(lecture=probe.lecture)
            for probe in self.probes
            if probe.lecture or (probe.case.call.repeats == 1 and not probe.extreme)
        ]

    @cached_property
    def hidden(self) -> list[list[Trial]]:
        """For each group, in order."""
        return [
            [self.trial(each, group) for each in group.drawn(self.rng(group.name), group.cases)]
            if isinstance(group, Group)
            else self._converging(group)
            for group in self.exercise.groups
        ]

    def _converging(self, group: Convergence) -> list[Trial]:
        rng = Random(f"{self._seed}/{group.name}")  # alike for all functions, which may share data
        outputs = self.exercise.outputs
        bounds = [group.spread / math.sqrt(size) for size in group.sizes]
        for _ in range(_MAX_REDRAWS):
            values, data = group.draw(rng, group.sizes)
            truth = as_answer(values, outputs)
            own = [self._own(arguments) for arguments in data]
            estimates = (as_answer(self.exercise.reference(*fresh(each)), outputs) for each in own)
            if all(
                distance(estimate, truth, outputs) <= _ROOM_TO_SPARE * bound
                for estimate, bound in zip(estimates, bounds)
            ):
                return [
                    Trial(Case(_call(each, 1, True), [Distribution([truth])], bound, outputs), each)
                    for each, bound in zip(own, bounds)
                ]
        raise SetupError(f"The reference for {self.name} does not converge within its own bound.")
