"""Each id's numbers."""

import hashlib
import textwrap
from dataclasses import replace

import pytest

from practice import PRACTICE, worked_solution
from rlgrade.audit.variants import audit_copying, audit_effort, example_ids, is_short
from rlgrade.interfaces.trace import Trace
from rlgrade.interfaces.typed import are_close
from rlgrade_kit.worksheet.display import described
from rlgrade_reference import prediction
from support import exercises_of, skeleton

IDS = example_ids(1000)
EXERCISES = exercises_of("worksheet")
TRACES = {name: each for name, each in EXERCISES.items() if isinstance(each, Trace)}
ALL = list(TRACES.values())
POINTS = {name: each.points for name, each in EXERCISES.items()}


def exact(name, student):
    return TRACES[name].exact(TRACES[name].draw(student))


@pytest.mark.slow
def test_a_thousand_ids_can_be_solved_by_hand():
    finding = audit_effort(ALL, IDS)
    assert finding.ok, finding.lines


def test_awkward_numbers_are_not_by_hand():
    assert all(map(is_short, [1.0625, 22 / 3, 0]))
    assert not any(map(is_short, [1.03125, 1 / 37, 31]))
    returns = TRACES["q1_returns"]
    awkward = replace(returns, draw=lambda student: {**returns.draw(student), "gamma": 0.97})
    assert not audit_effort([awkward], IDS[:3]).ok


@pytest.mark.slow
def test_no_id_earns_a_fifth_by_copying_another():
    finding = audit_copying(ALL, POINTS, IDS)
    assert finding.ok, finding.lines


def test_shared_numbers_fail_the_copying_audit():
    shared = [replace(t, draw=lambda _, t=t: t.draw("same")) for t in ALL[:3]]
    traces = [*shared, *ALL[3:]]
    assert not audit_copying(traces, POINTS, IDS[:3]).ok


@pytest.mark.parametrize(
    "pair", [("q2_first_visit", "q3_every_visit"), ("q6_batch_mc", "q7_batch_td")]
)
def test_methods_on_the_same_episodes_always_differ(pair):
    differing = [each for each in IDS if not are_close(*(exact(name, each) for name in pair), 2)]
    assert len(differing) == 1000


@pytest.mark.parametrize(
    ("name", "batch"), [("q6_batch_mc", prediction.batch_mc), ("q7_batch_td", prediction.batch_td)]
)
def test_batch_sweeps_converge_to_the_expected_answer(name, batch):
    for student in IDS[:10]:
        limit = batch(*TRACES[name].draw(student).values(), 0.25, 1000, 1e-10)
        assert limit == pytest.approx(exact(name, student))


def test_numbers_stay_the_same_everywhere():
    """A change here takes the points from every student who has started."""
    text = "".join(described(t.draw(each)) for t in ALL for each in IDS[:20])
    assert text.isascii()
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "da43cff4f78c"


@pytest.mark.parametrize("name", TRACES)
def test_practice_is_worked_rightly_on_numbers_that_no_id_gets(name):
    trace, numbers = TRACES[name], PRACTICE[name]
    commented = textwrap.indent(worked_solution(trace), "#     ").replace("\n\n", "\n#\n")
    assert commented in skeleton("worksheet")
    assert trace.model(*numbers.values()) == pytest.approx(trace.exact(numbers))
    assert numbers["gamma"] not in {trace.draw(each)["gamma"] for each in IDS[:200]}
