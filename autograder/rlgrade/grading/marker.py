"""Marking functions in three rounds: the public probes, their twins, then the hidden groups.

All that a student reads before grades are published is settled before any hidden case is sent.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rlgrade.exercise.assignment import Marks, Visibility
from rlgrade.exercise.groups import Group
from rlgrade.diagnosis.adviser import explain_case, explain_probes
from rlgrade.interfaces.follow_through import reference_answer
from rlgrade.diagnosis.hypotheses import Models
from rlgrade.interfaces.function import Attempt, Sheet
from rlgrade.exercise.suite import Suite, Trial
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.running.runner import Helper, Runner
from rlgrade_kit._runtime.running.search import merit_of, try_readings

# Most functions take no time, so one that is slow but right may have more than an equal share.
_MOST_SHARES = 6


class FunctionMarker:
    def __init__(
        self,
        suites: Sequence[Suite],
        points: Mapping[str, float],
        prerequisites: Mapping[str, Sequence[str]],
        visibility: Visibility = "after_published",
    ) -> None:
        self.suites = suites
        self._points = points
        self._prerequisites = prerequisites
        self._may_explain_hidden = visibility != "visible"
        # Long runs go first, as the judge can make the other cases while it waits for them.
        self._in_order = sorted(
            suites, key=lambda suite: 0 if prerequisites[suite.name] else -_most_repeats(suite)
        )
        self._models = {suite.name: Models(suite) for suite in suites}

    def prepare(self) -> None:
        for cases in ("probes", "twins", "hidden"):
            for suite in self._in_order:
                getattr(suite, cases)

    def nothing(self, reason: str) -> Marks:
        sheets = [Sheet(suite, feedback=reason) for suite in self.suites]
        return Marks([entry for s in sheets for entry in s.entries(self._points[s.suite.name])])

    def mark(self, runner: Runner, deadline: float, submitters: Sequence[str] = ()) -> Marks:
        sheets = self.sheets(runner, deadline)
        entries = [entry for s in sheets for entry in s.entries(self._points[s.suite.name])]
        return Marks(entries)

    def sheets(self, runner: Runner, deadline: float) -> list[Sheet]:
        sheets = {suite.name: Sheet(suite) for suite in self._in_order}

        def in_turn(chosen: list[Sheet]) -> Iterator[Sheet]:
            """Each has a share of the time that is left, so none can starve the rest."""
            for done, sheet in enumerate(chosen):
                now = time.monotonic()
                runner.until = now + (deadline - now) / min(len(chosen) - done + 1, _MOST_SHARES)
                yield sheet

        for sheet in in_turn(list(sheets.values())):
            suite = sheet.suite
            attempt = partial(self._attempt, runner, suite, suite.probes, sheets, "public")
            sheet.public = try_readings(
                runner, suite.name, attempt, lambda each: merit_of(each.passed, each.seen)
            )
            if sheet.public.fault:
                sheet.feedback = sheet.public.fault.text
            elif not all(sheet.public.passed):
                models = self._models[suite.name]
                sheet.mistakes, sheet.feedback = explain_probes(models, sheet.public.seen, runner)
        runner.close()
        for sheet in in_turn([each for each in sheets.values() if each.twins_at_stake]):
            sheet.twins = self._attempt(runner, sheet.suite, sheet.twins_at_stake, sheets, "twins")
        for sheet in in_turn([each for each in sheets.values() if each.is_worth_more_tests]):
            trials = [trial for group in sheet.suite.hidden for trial in group]
            sheet.hidden = self._attempt(runner, sheet.suite, trials, sheets, "hidden")
            if not sheet.feedback and self._may_explain_hidden:
                sheet.hidden_feedback = self._explain_hidden(runner, sheet)
        runner.close()
        return [sheets[suite.name] for suite in self.suites]

    def _attempt(
        self,
        runner: Runner,
        suite: Suite,
        trials: list[Trial],
        sheets: dict[str, Sheet],
        purpose: str,
    ) -> Attempt:
        """Leaves the function loaded as it was for the attempt that counts."""
        seed = suite.rng(purpose + " draws").getrandbits(48)
        helpers = {
            name: Helper(
                sheets[name].suite.exercise.parameters,
                not sheets[name].was_fatal,
                partial(reference_answer, sheets[name].suite.exercise),
            )
            for name in self._prerequisites[suite.name]
            if name in sheets and sheets[name].was_attempted and sheets[name].has_lost_points
        }
        helped = _run(runner, suite, trials, seed, helpers)
        is_own_safe = all(helpers[name].may_call_own for name in helped.helped_by)
        if all(helped.passed) or not helped.helped_by or not is_own_safe:
            return helped
        # The function may have been written to make up for the other's mistake.
        alone = _run(runner, suite, trials, seed, {})
        if sum(alone.passed) > sum(helped.passed):
            return alone
        runner.load(suite.name, seed, helpers)
        return helped

    @staticmethod
    def _explain_hidden(runner: Runner, sheet: Sheet) -> str:
        exact = [
            failure
            for group, failures in zip(sheet.suite.exercise.groups, sheet.hidden_failures)
            for failure in failures
            if isinstance(group, Group)
        ]
        return next(
            (explain_case(sheet.suite, *each, runner) for each in exact + sheet.twins.failures), ""
        )


def _most_repeats(suite: Suite) -> int:
    return max(group.repeats if isinstance(group, Group) else 1 for group in suite.exercise.groups)


def _run(
    runner: Runner, suite: Suite, trials: list[Trial], seed: int, helpers: dict[str, Helper]
) -> Attempt:
    loaded = runner.load(suite.name, seed, helpers)
    if loaded.fault:
        return Attempt(trials, [Observation([], loaded.fault)] * len(trials), loaded.fault)
    replies = runner.call([trial.case.call for trial in trials])
    seen = [trial.case.read(reply) for trial, reply in zip(trials, replies)]
    return Attempt(trials, seen, None, sorted(runner.helpers_asked))
