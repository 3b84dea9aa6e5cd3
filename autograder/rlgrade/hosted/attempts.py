"""The limit on submissions per day.

Gradescope keeps only a time and a score for all but the latest earlier submission. So each result
carries on a list of those that were free: faults of the grader, and uploads with nothing to grade.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from rlgrade.hosted.metadata import Previous
from rlgrade.judge.results import Results, ResultsData, TestResult
from rlgrade.settings import Visibility

DAY = timedelta(hours=24)


class Attempts:
    """A student's submissions against the limit. `history` is oldest first, up to `now`."""

    def __init__(self, limit: int, history: Sequence[Previous], now: datetime) -> None:
        self._limit = limit
        self._now = now
        # On a regrade, later submissions must not count against this one.
        self._history = [each for each in history if each.submission_time < now]
        self._counted: list[Previous] = []
        self._free = _free_among(self._history)
        for each in self._history:
            was_allowed = len(self._in_day_before(each.submission_time)) < limit
            if was_allowed and each.score is not None and each not in self._free:
                self._counted.append(each)

    def _in_day_before(self, moment: datetime) -> list[Previous]:
        return [each for each in self._counted if moment - each.submission_time < DAY]

    @property
    def left(self) -> int:
        """How many submissions were left before this one."""
        return self._limit - len(self._in_day_before(self._now))

    def noted_in(self, results: Results) -> Results:
        """The results, with a note on how many submissions have been used.

        It does not say whether this one counted, which would tell something of a hidden total.
        """
        used = self._limit - self.left
        note = f"Submissions that counted in the 24 hours before this one: {used} of {self._limit}."
        return self._carrying(results, f"{results.output}\n{note}", {})

    def _carrying(self, results: Results, output: str, extra: ResultsData) -> Results:
        free = [each.submission_time.timestamp() for each in self._free]
        extra_data: ResultsData = {**results.extra_data, "free_attempts": free, **extra}
        return replace(results, output=output, extra_data=extra_data)

    def refusal(self, hidden: Visibility) -> Results:
        """The results of the last attempt that counted, with the reason on top."""
        kept, latest = self._counted[-1], self._history[-1]
        assert kept.score is not None
        is_at_hand = latest.results and latest.results.score == kept.score
        earlier = latest.results if latest.results and is_at_hand else _bare(kept.score, hidden)
        output = earlier.extra_data.get("earlier_output", earlier.output)
        # Rounded up, so that a submission at the time shown is accepted.
        reopens = self._in_day_before(self._now)[0].submission_time + DAY + timedelta(minutes=1)
        note = (
            f"Not graded: the limit on submissions is {self._limit} in 24 hours. You keep the "
            f"score of your submission of {self._shown(kept.submission_time)}. "
            f"You can submit again from {self._shown(reopens)}."
        )
        shown = f"{note}\n\n{output}".strip()
        return self._carrying(earlier, shown, {"over_limit": True, "earlier_output": output})

    def _shown(self, moment: datetime) -> str:
        return f"{moment.astimezone(self._now.tzinfo):%Y-%m-%d %H:%M (UTC%z)}"


def _free_among(history: Sequence[Previous]) -> list[Previous]:
    """The earlier submissions that do not count against the limit.

    Going by score would tell students whether a hidden total was 0.
    Only where the list is lost, as when the grader was killed, is every 0 taken for a fault.
    """
    results = history[-1].results if history else None
    listed = results.extra_data.get("free_attempts") if results else None

    def is_free(each: Previous) -> bool:
        if each.autograder_error or not isinstance(listed, list):
            return bool(each.autograder_error) or not each.score
        if each is history[-1] and results:
            return results.extra_data.get("verdict") != "graded"
        return each.submission_time.timestamp() in listed

    return list(filter(is_free, history))


def _bare(score: float, hidden: Visibility) -> Results:
    """Results with only a score, and one hidden test, or Gradescope would show it at once."""
    stand_in = TestResult(
        name="Your earlier submission",
        score=score,
        max_score=score,
        status="passed",
        output="Its results are in your submission history.",
        visibility=hidden,
        tags=[],
        extra_data={"mistakes": []},
    )
    return Results(score=score, output="", tests=[stand_in], extra_data={"verdict": "graded"})
