"""How one function did, and the entries of the grade that follow from that."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from rlgrade.exercise.assignment import Entry
from rlgrade.exercise.groups import Convergence, Group
from rlgrade.exercise.suite import Suite, Trial
from rlgrade_kit._runtime.values.answers import distance, flatten
from rlgrade_kit._runtime.checking.cases import Example
from rlgrade_kit._runtime.checking.feedback import counterexample
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.running.replies import FATAL, Fault

LECTURE_SHARE, SELF_CHECK_SHARE = 0.2, 0.1
_TWIN_FAILS = (
    "Right on the public numbers, but not on a twin with relabelled states and scaled rewards."
)

Failure = tuple[Trial, Observation]


@dataclass(frozen=True)
class Attempt:
    """One round of calls. With a `fault`, the function could not even be loaded."""

    trials: Sequence[Trial] = ()
    seen: Sequence[Observation] = ()
    fault: Fault | None = None
    helped_by: Sequence[str] = ()

    @cached_property
    def passed(self) -> list[bool]:
        return [trial.case.accepts(seen) for trial, seen in zip(self.trials, self.seen)]

    @property
    def failures(self) -> list[Failure]:
        return [(t, seen) for t, seen, ok in zip(self.trials, self.seen, self.passed) if not ok]

    @property
    def was_fatal(self) -> bool:
        return any(each.fault and each.fault.kind in FATAL for each in self.seen)

    @property
    def behaviour(self) -> str:
        """The same for two functions that answer alike, to four digits."""
        summary = [
            (seen.fault.kind, seen.fault.exception)
            if seen.fault
            else ok
            if ok or trial.case.call.repeats > 1
            else [x and f"{round(x, 6) + 0.0:.4g}" for p in seen.answers[0][0] for x in flatten(p)]
            for trial, seen, ok in zip(self.trials, self.seen, self.passed)
        ]
        return hashlib.sha256(repr(summary).encode()).hexdigest()[:12]


def _is_work(trial: Trial, seen: Observation) -> bool:
    """Neither zeros nor an argument, handed back."""
    given = [
        each.tolist() if isinstance(each, np.ndarray) else each for each in trial.arguments.values()
    ]
    parts = (part for answer, _ in seen.answers for part in answer)
    return any(any(flatten(part)) and part not in given for part in parts)


@dataclass
class Sheet:
    suite: Suite
    public: Attempt = field(default_factory=Attempt)
    twins: Attempt = field(default_factory=Attempt)
    hidden: Attempt = field(default_factory=Attempt)
    mistakes: Sequence[str] = ()
    feedback: str = ""
    hidden_feedback: str = ""

    @property
    def has_lost_points(self) -> bool:
        return any(each.failures for each in (self.public, self.twins, self.hidden))

    @property
    def was_fatal(self) -> bool:
        return any(each.was_fatal for each in (self.public, self.twins, self.hidden))

    @property
    def was_attempted(self) -> bool:
        """A stand-in for a function that does nothing would be doing the student's work."""
        if self.public.fault:
            return self.public.fault.kind not in ("unwritten", "missing")
        return any(
            seen.fault.exception != "NotImplementedError" if seen.fault else _is_work(trial, seen)
            for trial, seen in zip(self.public.trials, self.public.seen)
        )

    @property
    def is_worth_more_tests(self) -> bool:
        return not self.public.fault and (any(self.public.passed) or not self.public.was_fatal)

    @property
    def twins_at_stake(self) -> list[Trial]:
        """A twin matters only if the entry that it guards has not been lost already."""
        if not self.public.failures:
            return self.suite.twins
        if any(trial.lecture for trial, _ in self.public.failures):
            return []
        return [twin for twin in self.suite.twins if twin.lecture]

    @property
    def hidden_failures(self) -> list[list[Failure]]:
        if not self.hidden.trials:
            return [[] for _ in self.suite.exercise.groups]
        outcomes = zip(self.hidden.trials, self.hidden.seen, self.hidden.passed)
        return [
            [(trial, seen) for trial, seen, ok in islice(outcomes, len(group)) if not ok]
            for group in self.suite.hidden
        ]

    def entries(self, points: float) -> list[Entry]:
        groups = self.suite.exercise.groups
        rows = [("self-check", SELF_CHECK_SHARE, *self._self_check())]
        if self.suite.exercise.lecture:
            rows.append(("the lectures' cases", LECTURE_SHARE, *self._lecture()))
        n_public = len(rows)
        per_weight = (1 - sum(row[1] for row in rows)) / sum(group.weight for group in groups)
        detail = self.hidden_feedback
        for group, failures in zip(groups, self.hidden_failures):
            passed, text = self._group(group, failures)
            if detail and (not passed or (group is groups[-1] and not self.hidden.failures)):
                text, detail = f"{text}\n{detail}", ""
            elif self.feedback and failures:
                text += " The self-check has an example."
            rows.append((group.name, per_weight * group.weight, passed, text))
        worth = [round(points * row[1], 2) for row in rows]
        worth[-1] = round(points - sum(worth[:-1]), 6)
        entries = []
        for position, (title, _, passed, text) in enumerate(rows):
            is_public = position < n_public
            attempt = self.public if is_public or self.public.failures else self.hidden
            helped_by = (self.public if is_public else self.hidden).helped_by
            if helped_by:
                text += (
                    f"\nMarked with a right {' and '.join(helped_by)} in place of yours, "
                    "so that one mistake costs points once."
                )
            entries.append(
                Entry(
                    self.suite.name,
                    title,
                    worth[position] if passed else 0.0,
                    worth[position],
                    text,
                    is_public,
                    passed,
                    () if passed else self.mistakes,
                    {"behaviour": attempt.behaviour}
                    if not passed and attempt.failures and not attempt.fault
                    else {},
                )
            )
        return entries

    def _lecture(self) -> tuple[bool, str]:
        if self.public.fault or not self.public.trials:
            return False, self.feedback
        lines = []
        for trial, seen, ok in zip(self.public.trials, self.public.seen, self.public.passed):
            if trial.lecture and ok:
                lines.append(f"{trial.lecture}: right.")
            elif trial.lecture and seen.fault:
                lines.append(f"{trial.lecture}: no answer; see the self-check.")
            elif trial.lecture:
                shown = counterexample(Example(trial.case, "", []), seen._replace(printed=""))
                lines.append(f"{trial.lecture}: wrong.\n{shown}")
        if any(trial.lecture for trial, _ in self.twins.failures):
            return False, "\n".join([*lines, _TWIN_FAILS])
        return not any(trial.lecture for trial, _ in self.public.failures), "\n".join(lines)

    def _self_check(self) -> tuple[bool, str]:
        if self.feedback:
            return False, self.feedback
        if self.twins.failures:
            return False, _TWIN_FAILS
        return True, f"Right on all {len(self.public.trials)} cases of the self-check."

    def _group(self, group: Group | Convergence, failures: list[Failure]) -> tuple[bool, str]:
        if not self.hidden.trials:
            return False, self.feedback if self.public.fault else "Not run: see the self-check."
        if not failures:
            return True, "Right."
        trial, seen = failures[0]
        if seen.fault:
            # Its own text could carry a hidden case, whatever the course's visibility.
            return False, f"No answer on {len(failures)} of its cases ({seen.fault.kind})."
        if isinstance(group, Group):
            return False, f"Wrong on {len(failures)} of {group.cases} cases."
        case = trial.case
        error = distance(seen.answers[0][0], case.laws[0].outcomes[0], case.outputs)
        return False, (
            f"From {len(trial.arguments.get('episodes', ()))} episodes, the relative error is "
            f"{error:.1g}. A right estimate is within {case.tolerance:.2g}."
        )
