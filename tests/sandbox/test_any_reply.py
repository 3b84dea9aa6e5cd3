"""Nothing that a worker sends makes the judge crash or hang."""

import json
import math
import resource
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.terminal import report
from rlgrade_core.feedback.terms import Terms
from rlgrade_core.feedback.wording import Example, counterexample
from rlgrade_core.replies import Stopped, reply_of
from rlgrade_core.values.plain import plain
from support import exercises_of, part_of, plus, seeded, suite_of
from uploads import SOLUTION

odd_numbers = st.sampled_from([math.nan, math.inf, -math.inf, 1e308, -1e308, -1.0, 0.5, 1e18, 0.0])
words = st.sampled_from(["dict", "half", "text", "other", "set", "raised", "unwritten", "\ud800"])
leaves = st.none() | st.booleans() | odd_numbers | st.sampled_from([1, -1, 10**400]) | words
values = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.builds(lambda tag, rest: [tag, *rest], words, st.lists(inner, max_size=3))
        | st.dictionaries(words, inner, max_size=2)
    ),
    max_leaves=10,
)
messages = st.dictionaries(
    st.sampled_from(["values", "fault", "printed", "at", "ask", "arguments", "notes", "uses"]),
    values | values.map(lambda value: [[value, 1]]) | st.lists(words, min_size=3, max_size=3),
    max_size=3,
)
lines = (
    messages.map(lambda message: json.dumps(message).encode() + b"\n")
    | st.binary(max_size=20)
    | st.sampled_from([b"[" * 50_000 + b"\n", b"9" * 50_000 + b"\n", b'{"at": "x"}\n' * 99])
)


@pytest.fixture(scope="module")
def grader(grader_for):
    return grader_for(part_of("planning", "action_values", "value_iteration"), "time_limit = 0.5")


def graded(grader, source):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "planning.py").write_text(source, "utf-8")
        results = grader.grade(Path(folder))
        results.write(Path(folder) / "results.json")
    assert results.verdict == "graded", results.extra_data
    assert report(results).encode()
    return results


SENDS = """
    import os, stat
    def send(data):
        for descriptor in range(3, 20):
            try:
                if stat.S_ISSOCK(os.fstat(descriptor).st_mode):
                    return os.write(descriptor, data)
            except OSError:
                pass
    """


@pytest.mark.slow
@seeded(35)
@given(lines, st.booleans())
def test_any_bytes_on_the_channel(grader, line, while_loading):
    source = f"""
        sent = send({line!r} * {while_loading})
        def value_iteration(*arguments):
            return sent, send({line!r} * {not while_loading})
        """
    results = graded(
        grader, plus("def action_values(P, R, v, g): return R + g * P @ v", SENDS, source)
    )
    assert results.score == 14


@cache
def cases():
    names = ("prediction", "multistep", "planning")
    return [suite_of(name, each).public_cases[0] for name in names for each in exercises_of(name)]


def spoilt(right, draw):
    """A right answer with one part replaced, which gets much further than noise does."""
    if not isinstance(right, list) or not right or draw(st.integers(0, 5)) == 5:
        return draw(odd_numbers | values)
    at = draw(st.integers(0, len(right) - 1))
    return [*right[:at], spoilt(right[at], draw), *right[at + 1 :]]


@pytest.mark.slow
@seeded(800)
@given(st.data())
def test_any_value_is_accepted_or_explained(data):
    case = cases()[data.draw(st.integers(0, len(cases()) - 1))]
    right = case.expected[0].outcomes[0]
    value = spoilt(right if len(right) > 1 else right[0], data.draw)
    if data.draw(st.booleans()):
        value = plain(value)  # as if returned, not forged
    message = json.loads(json.dumps({"values": [[value, case.call.repeats]]}))
    try:
        seen = case.read(reply_of(message, case.call))
    except Stopped as stopped:
        assert stopped.fault.kind == "crash"
    else:
        assert case.accepts(seen) or counterexample(Terms("f"), Example(case), seen)


@pytest.mark.slow
@seeded(15)
@given(odd_numbers, odd_numbers)
def test_any_numbers_in_the_right_shape(grader, value, action):
    source = f"""
        def value_iteration(P, *arguments):
            return [float("{value}")] * len(P), [float("{action}")] * len(P)
        """
    assert graded(grader, plus("", source)).score < 23


@pytest.mark.slow
@pytest.mark.parametrize("size", [1_900_000, 10**8], ids=["many large replies", "one huge reply"])
def test_flood_of_right_replies_is_cut_off(grade_by_command, size):
    flood = f"""
        def value_iteration(*arguments):
            send(b" " * {size})
            return original_value_iteration(*arguments)
        """
    result = grade_by_command(
        plus(SOLUTION, SENDS, flood),
        assignment="planning",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (900_000_000, 900_000_000)),
    )
    assert result.lost == {"value_iteration"}
    assert "far more data" in result.text("value_iteration")
