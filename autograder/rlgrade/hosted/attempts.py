"""The limit on submissions per day.

Gradescope keeps only a time and a score for most earlier submissions, so which of them counted is
worked out from those. A fault of the grader scores 0, and therefore no 0 counts.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from rlgrade.grading.assignment import Visibility
from rlgrade.grading.results import Results, TestResult
from rlgrade.hosted.metadata import Previous

DAY = timedelta(hours=24)


class Attempts:
    """`history` is oldest first, and `now` is the time of this submission."""

    def __init__(self, limit: int, history: Sequence[Previous], now: datetime) -> None:
        self._limit = limit
        self._now = now
        # On a regrade, later submissions must not count against this one.
        self._history = [each for each in history if each.submission_time < now]
        self._counted: list[Previous] = []
        for each in self._history:
            was_allowed = len(self._in_day_before(each.submission_time)) < limit
            if was_allowed and each.score and not each.autograder_error:
                self._counted.append(each)

    def _in_day_before(self, moment: datetime) -> list[Previous]:
        return [each for each in self._counted if moment - each.submission_time < DAY]

    @property
    def left(self) -> int:
        """Before this submission."""
        return self._limit - len(self._in_day_before(self._now))

    def noted_in(self, results: Results) -> Results:
        """Says nothing of whether this one counted: that would tell something of a hidden total."""
        used = self._limit - self.left
        note = f"Submissions that counted in the 24 hours before this one: {used} of {self._limit}."
        return results.model_copy(update={"output": f"{results.output}\n{note}"})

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
        return earlier.model_copy(
            update={
                "output": f"{note}\n\n{output}".strip(),
                "extra_data": {**earlier.extra_data, "over_limit": True, "earlier_output": output},
            }
        )

    def _shown(self, moment: datetime) -> str:
        return f"{moment.astimezone(self._now.tzinfo):%Y-%m-%d %H:%M (UTC%z)}"


def _bare(score: float, hidden: Visibility) -> Results:
    """Gradescope shows the total at once unless some test is hidden, so there has to be one."""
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
