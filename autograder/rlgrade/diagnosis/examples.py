"""The smallest example of a wrong function, ready to be shown."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from rlgrade.grading.arguments import AMOUNTS, describe, episodes_in, size_of_axis
from rlgrade.exercise.chance import MODEL_ERRORS, fresh, is_random
from rlgrade.exercise.groups import Arguments
from rlgrade.diagnosis.hypotheses import Hypothesis, departs
from rlgrade.diagnosis.shrink import shrink
from rlgrade.exercise.suite import Suite, Trial
from rlgrade.exercise.working import first_difference, updates_of
from rlgrade_kit._runtime.checking.cases import Example, Divergence

_TRIES = 400
_UPDATES_PER_ENTRY = 4
# A model's work may grow with the cube of an episode's length.
_MOST_STEPS_WORKED = 40


def example_of(
    suite: Suite, trial: Trial, shorter_runs_pass: bool = False, in_full: bool = False
) -> Example:
    exercise = suite.exercise
    by_entry: dict[str, list[str]] = {}
    is_short = all(len(episode) <= _MOST_STEPS_WORKED for episode in episodes_in(trial.arguments))
    if trial.case.call.repeats == 1 and is_short:
        for update in updates_of(exercise.model or exercise.reference, fresh(trial.arguments)):
            by_entry.setdefault(update.entry, []).append(update.text)
    working = [(e, text) for e, texts in by_entry.items() for text in texts[-_UPDATES_PER_ENTRY:]]
    is_in_order = shorter_runs_pass and not is_random(trial.arguments)
    episodes = len(trial.arguments.get("episodes", [])) if is_in_order else 0
    origin = f"From the cases with {trial.extreme}:\n" if trial.extreme else ""
    setting = origin + describe(suite.name, trial.arguments, in_full)
    return Example(trial.case, setting, working, episodes)


def divergence_of(hypothesis: Hypothesis, trial: Trial) -> Divergence:
    laws = hypothesis.laws_on(trial)
    if len(laws[0].outcomes) > 1 or len(trial.case.laws[0].outcomes) > 1:
        return Divergence(laws, "")
    right, wrong = (
        updates_of(each.function(), fresh(trial.arguments))
        for each in (hypothesis._replace(ways=()), hypothesis)
    )
    return Divergence(laws, first_difference(right, wrong))


def variant(suite: Suite, trial: Trial, arguments: Arguments) -> Trial | None:
    """A trial of these arguments, if one call can be judged on them."""
    if not suite.exercise.valid(arguments):
        return None
    try:
        other = suite.like(trial, arguments)
    except MODEL_ERRORS:
        return None
    return other if all(len(law.outcomes) == 1 for law in other.case.laws) else None


def smallest(suite: Suite, trial: Trial, fails: Callable[[Trial], bool]) -> tuple[Trial, bool]:
    """The smallest trial found to fail, and whether every shorter run of episodes was tried."""
    if trial.case.call.repeats > 1:
        return trial, False
    found = trial

    def still_fails(arguments: Arguments) -> bool:
        nonlocal found
        candidate = variant(suite, trial, arguments)
        if candidate and fails(candidate):
            found = candidate
        return found is candidate

    _, is_finished = shrink(trial.arguments, still_fails, _TRIES)
    return found, is_finished


def miniature(suite: Suite, trial: Trial) -> Trial:
    """For mistakes that nobody has modelled: two steps and two states, and nothing set to 0."""
    given = trial.arguments

    def measures(arguments: Arguments) -> tuple[int, ...]:
        steps = [step for episode in episodes_in(arguments) for step in episode]
        amounts = [arguments[name] for name in AMOUNTS if name in arguments and name != "tol"]
        has_zero = not all(map(np.all, [*amounts, [step.reward for step in steps]]))
        sizes = (len(steps), size_of_axis(arguments, "S"), size_of_axis(arguments, "A"))
        return (has_zero, *(min(size, 2) for size in sizes))

    def is_alike(candidate: Trial) -> bool:
        scalars = [name for name, value in given.items() if isinstance(value, (int, float))]
        kept = (name for name in scalars if name not in ("n_states", "n_actions"))
        return measures(candidate.arguments) == measures(given) and all(
            candidate.arguments[name] == given[name] for name in kept
        )

    return smallest(suite, trial, is_alike)[0]


def smallest_for(suite: Suite, hypothesis: Hypothesis) -> Trial | None:
    """Shrunk against the mistake's model, which is quicker than against the student's code."""

    def surely_fails(trial: Trial) -> bool:
        laws = hypothesis.laws_on(trial)
        is_sure = len(laws[0].outcomes) <= 1 or trial.case.call.repeats > 1
        is_sure &= not laws[0].is_undefined
        return is_sure and all(departs([law], trial.case) for law in laws)

    start = next(filter(surely_fails, suite.probes), None)
    return smallest(suite, start, surely_fails)[0] if start else None
