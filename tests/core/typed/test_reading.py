"""Answers as people write them."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade.interfaces.typed import are_close
from rlgrade_core.typed.forms import BLANK, Form, read
from rlgrade_core.values.plain import plain

ID, ONE, THREE = Form("id"), Form("numbers"), Form("numbers", 3)
CHOICE, CHOICES, TRUTHS = Form("one option", 4), Form("options", 4), Form("truths", 3)
FORMS = [ID, ONE, THREE, CHOICE, CHOICES, TRUTHS]


def reading(form, typed):
    value, problem, _ = read(form, json.loads(json.dumps(plain(typed))))
    return value, problem


# fmt: off
SPELLINGS = [
    (ONE, (0.75,), [
        0.75, "0.75", "0.75 ", ".75", "0,75", ",75", "3/4", " 3 / 4", "1,5/2", "75%", "75 %",
        "7.5e-1", "+0.75", [0.75], (0.75,), ["0,75"], "[0.75]", Fraction(3, 4), Decimal("0.75"),
        np.float32(0.75), np.float16(0.75), np.array([0.75]), "3⁄4", "0.75\u00a0",
    ]),
    (ONE, (-0.5,), ["-0,5", "−0.5", "-1/2"]),
    (THREE, (1.0, 2.0, 3.0), ["1,2,3", "1 2 3", "[1. 2. 3.]", range(1, 4), np.arange(1, 4)]),
    (THREE, (0.75, 2.0, 1.5), [
        [0.75, 2, 1.5], (0.75, 2, 1.5), np.array([0.75, 2, 1.5]), np.array([[0.75], [2], [1.5]]),
        ["3/4", 2, "1,5"], np.array(["3/4", "2", "1,5"]), [[0.75, 2, 1.5]], ["0.75 2 1.5"],
        "0.75, 2, 1.5", "0.75,2,1.5", "0.75,2, 1.5", "0.75 2 1.5", "0,75; 2; 1,5", "0,75;2;1,5;",
        "0,75 2 1,5", "0,75, 2, 1,5", "(3/4, 2, 3/2)", "3/4,2,3/2", "0.75\n2\n1.5",
        "0.7500000000000000000000, 2.0000000000000000000000, 1.5000000000000000000000",
    ]),
    (CHOICE, ("B",), ["B", "b", " b ", "(b)", "B.", "b)", ["B"], {"b"}]),
    (CHOICES, ("A", "C"), [
        "A, C", "c,a", "AC", "ca", "a c", "A; C", "A and C", "A & C", "a+c", "A/C", ["C", "a"],
        ("A", "C"), {"A", "C"}, frozenset("ac"), np.array(["A", "C"]), ["A, C"], "A, C, A",
    ]),
    (CHOICES, (), ["none", "None", [], set()]),
    (TRUTHS, (True, False, True), [
        [True, False, True], np.array([True, False, True]), (1, 0, 1), ["yes", "No", "YES"], "TFT",
        "y n y", "true, FALSE, True", [True, "no", "t"],
    ]),
    (ID, "1234", [1234, "1234", "001234", " 12 34 ", 1234.0, np.int64(1234)]),
    (ID, "ada@example.edu", ["Ada@Example.EDU", " ada@example.edu\n"]),
    (ID, "0a1", ["0A1"]),
]

UNREADABLE = [
    (ONE, (0, 75), "a comma separates numbers"),
    (ONE, (0, 75), "put it in quotes"),
    (THREE, [0, 75, 2, 1, 5], "a comma separates numbers"),
    (THREE, "0,75,2,1,5", "semicolons"),
    (THREE, "1,5 2", "2 numbers, not 3"),
    (THREE, "1 1/2, 2", "one number or two"),
    (ONE, "1 1/2", "one number or two"),
    (ONE, "1.000,5", "not one number"),
    (ONE, "about 3", "not one number"),
    (ONE, "3/0", "divides by zero"),
    (ONE, float("nan"), "nan"),
    (ONE, "1e999", "infinity"),
    (ONE, 1j, "not a number"),
    (ONE, "0." + "3" * 400, "too long"),
    (THREE, 0.75, "1 number, not 3"),
    (THREE, {1, 2, 3}, "neither order"),
    (THREE, {"s0": 1}, "dict"),
    (THREE, [1, None, 3], "still None"),
    (CHOICE, "A, B", "exactly one"),
    (CHOICE, 2, "put it in quotes"),
    (CHOICE, "E", "not an option"),
    (CHOICES, "A or B", "not an option"),
    (CHOICES, "A-C", "range"),
    (CHOICES, "DP", "not an option"),
    (TRUTHS, "true, maybe, false", "neither true nor false"),
    (TRUTHS, [1, 2, 3], "neither true nor false"),
    (TRUTHS, True, "1 answer, not 3"),
    (ID, 12 - 345, "in quotes"),
    (ID, 12345678901234567891, "in quotes"),
    (ID, ["ada", "bob"], "one id"),
    *((form, blank, BLANK) for form in FORMS for blank in (None, "", "  ")),
]
# fmt: on


@pytest.mark.parametrize(("form", "meant", "spellings"), SPELLINGS)
def test_every_spelling_reads_alike(form, meant, spellings):
    for typed in spellings:
        assert reading(form, typed) == (meant, ""), typed


@pytest.mark.parametrize(("form", "typed", "cause"), UNREADABLE)
def test_an_unclear_answer_gets_its_cause_and_no_guess(form, typed, cause):
    value, problem = reading(form, typed)
    assert value is None
    assert cause in problem


@pytest.mark.parametrize(
    ("exact", "right", "wrong"),
    [
        (2 / 3, [0.67, 0.667, 0.6667, 2 / 3], [0.66, 0.68, 0.7]),
        (1.125, [1.12, 1.13, 1.125], [1.11, 1.14, 1.1]),
        (20.675, [20.67, 20.68, float(np.float32(20.68))], [20.66, 20.69]),
        (0.75, [0.75], [0.74, 0.76, 0.8, -0.75]),
    ],
)
def test_rounding(exact, right, wrong):
    assert [x for x in right + wrong if are_close([x], [exact], 2)] == right


WORDS = st.sampled_from(["text", "set", "half", "dict", "other"])
TEXTS = st.text("0123456789,.;/%- eabtf()\ud800")
REPLIES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.tuples(WORDS, TEXTS),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=1),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(REPLIES | st.tuples(st.just("text"), TEXTS))
def test_any_reply_gives_a_value_or_a_problem(reply):
    for form in FORMS:
        value, problem, _ = read(form, reply)
        assert (value is None) == bool(problem)
