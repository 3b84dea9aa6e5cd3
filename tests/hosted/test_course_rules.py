import json
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.hosted.attempts import Attempts
from rlgrade.hosted.gradescope import submitters_in
from rlgrade.hosted.late import penalised
from rlgrade.hosted.metadata import Metadata, Previous, read_metadata
from rlgrade.judge.results import Results, fault_results
from rlgrade.settings import LatePenalty

START = datetime(2030, 3, 1, tzinfo=timezone.utc)


def at(hours):
    return START + timedelta(hours=hours)


def scoring(score):
    return Results(score=score, output="Graded.", tests=[], extra_data={"verdict": "graded"})


def attempt(hours, score, **more):
    return Previous(submission_time=at(hours), score=score, **more)


@pytest.mark.parametrize(
    ("hours", "score"),
    [(-30, 80), (0, 80), (0.25, 80), (0.26, 72), (24.25, 72), (25, 64), (999, 52)],
)
def test_late_penalty_counts_begun_days_after_the_grace_up_to_the_cap(hours, score):
    penalty = LatePenalty(percent_per_day=10, max_percent=35, grace_minutes=15)
    assert penalised(scoring(80), penalty, at(hours), START).score == score


def test_no_penalty_without_a_setting_or_on_a_fault():
    assert penalised(scoring(80), None, at(99), START) == scoring(80)
    fault = fault_results("broken")
    assert penalised(fault, LatePenalty(percent_per_day=10), at(99), START) == fault


def test_a_group_has_its_latest_due_date():
    def due(*own):
        users = [{"assignment": {"due_date": each}} for each in own]
        return Metadata(assignment={"due_date": at(5)}, users=users).due

    assert due() == due(None) == due(at(1), None) == at(5)
    assert due(at(1)) == at(1)
    assert due(None, at(9), at(7)) == at(9)


@pytest.mark.parametrize(
    ("history", "left"),
    [
        ([attempt(10, 50), attempt(11, 60)], 0),
        ([attempt(0, 50), attempt(11, 60)], 1),
        ([attempt(10, 50, autograder_error=True), attempt(11, None), attempt(12, 0)], 2),
        ([attempt(-2, 50), attempt(-1, 60), attempt(5, 60), attempt(6, 60)], 2),
        ([attempt(24, 50), attempt(25, 60), attempt(26, 60)], 2),
    ],
    ids=["at the limit", "a day old", "faults", "refused ones", "later ones, on a regrade"],
)
def test_which_attempts_count(history, left):
    assert Attempts(2, history, at(24)).left == left


def test_a_refusal_after_a_fault_keeps_the_score_before_it_and_keeps_it_hidden():
    history = [attempt(1, 55), attempt(2, 0, results=fault_results("broken"))]
    refusal = Attempts(1, history, at(3)).refusal("after_published")
    assert (refusal.score, refusal.verdict) == (55, "graded")
    assert [test.visibility for test in refusal.tests] == ["after_published"]
    assert "55" not in refusal.output


@given(st.lists(st.tuples(st.integers(1, 20), st.integers(0, 3)), max_size=25), st.integers(1, 3))
def test_the_limit_agrees_with_a_ledger(submissions, limit):
    history, ledger, now = [], [], 0
    for wait, score in submissions:
        now += wait
        attempts = Attempts(limit, history, at(now))
        assert attempts.left == limit - sum(now - then < 24 for then, _ in ledger)
        if attempts.left:
            ledger += [(now, score)] if score else []
        else:
            score = attempts.refusal("after_published").score
            assert score == ledger[-1][1]
        history.append(attempt(now, score))


def test_one_bad_field_does_not_lose_the_others(tmp_path):
    fields = {
        "created_at": "2030-03-01T00:00:00.000000+00:00",
        "assignment": {"due_date": "soon"},
        "users": [None, {"sid": 123, "email": [], "assignment": 4}],
        "previous_submissions": [
            {"submission_time": "2030-02-28T10:00:00"},
            {"submission_time": "2030-02-28T10:00:00Z", "score": "5.0", "results": {}},
        ],
    }
    (path := tmp_path / "metadata.json").write_text(json.dumps(fields))
    metadata = read_metadata(path)
    assert (metadata.created_at, metadata.due, submitters_in(path)) == (START, None, ["123"])
    assert [(each.score, each.results) for each in metadata.history] == [(5, None)]


def test_a_graded_zero_counts_so_that_the_count_reveals_no_hidden_total():
    history = []
    for hour, results in enumerate([scoring(0), fault_results("down"), scoring(0), scoring(2)]):
        noted = Attempts(5, history, at(hour)).noted_in(results)
        history = [each.model_copy(update={"results": None}) for each in history]
        history.append(attempt(hour, noted.score, results=noted))
    assert Attempts(5, history, at(9)).left == 2
