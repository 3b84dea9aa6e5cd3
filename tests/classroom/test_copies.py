"""The search for copies, on model-written samples. benchmarks/copies.py measures it."""

import re

import numpy as np

from rlgrade.classroom.likeness.copies import OwnCode, copies_among
from rlgrade.classroom.likeness.phrases import phrases_of
from rlgrade.classroom.store.extracts import definitions_in
from support import COURSE, exercises_of, skeleton

SAMPLES = [
    [path.read_text("utf-8") for path in sorted(COURSE.glob(f"bank/{name}/samples/correct/*.py"))]
    for name in exercises_of("prediction")
]
STUDENTS = [list(each) for each in zip(*SAMPLES)]


def pairs(students, bugs=()):
    given = phrases_of(definitions_in(skeleton()))
    works = {
        str(i): OwnCode(
            np.setdiff1d(phrases_of(definitions_in("\n".join(parts))), given),
            {"td0": "x", "batch_td": "y"} if i in bugs else {},
        )
        for i, parts in enumerate(students)
    }
    return [copy.submissions for copy in copies_among(works)]


def test_independent_work_short_work_and_the_skeleton_are_not_copies():
    assert len(STUDENTS) >= 5
    assert pairs([*STUDENTS, *[[skeleton()]] * 2, *[STUDENTS[0][:1]] * 2]) == []


def test_renaming_reordering_and_comments_hide_nothing():
    def disguised(code):
        code = re.sub(r"(?<![.\w])(episodes?|gamma|state|reward|v|np)\b", r"my_\1", code)
        return re.sub(r"(?m)^( +)return ", r"\1# All done\n\1return ", code)

    assert pairs([map(disguised, reversed(STUDENTS[0])), *STUDENTS]) == [["0", "1"]]


def test_shared_bugs_count_only_while_they_are_rare():
    students = [STUDENTS[0][:8] + STUDENTS[1][8:], STUDENTS[0], *STUDENTS[2:]]
    assert pairs(students, bugs=[0, 1]) == [["0", "1"]]
    assert pairs(students) == pairs(students, bugs=range(5)) == []


def test_a_solution_that_many_passed_round_is_one_group():
    assert [len(each) for each in pairs([STUDENTS[0]] * 30 + STUDENTS[1:])] == [30]
