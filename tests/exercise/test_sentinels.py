"""A search for the best value that starts from -9999 is wrong where all values are lower."""

import pytest

from support import edited, part_of, solution


@pytest.mark.slow
@pytest.mark.parametrize(
    ("assignment", "function", "best"),
    [
        ("approximation", "LinearQAgent", "self.q_values(next_state).max()"),
        ("control", "q_learning", "q[next_state].max()"),
    ],
)
def test_it_loses_a_slip(grade, assignment, function, best):
    source = edited(solution(assignment), best, f"max(-9999, {best})")
    assert grade(source, assignment=part_of(assignment, function)).share(function) == 0.8
