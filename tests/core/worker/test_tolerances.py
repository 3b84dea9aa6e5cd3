"""A loop that waits for more precision than floats have is told so."""

import pytest

from rlgrade_core.replies import Call

# The change stays at 1e-16 or so, as it does when rounding makes the values cycle.
LOOP = """
import numpy as np
TOLERANCE = 10**-16
def change():
    return sum(x for x in [4e-16] * 100) / 100
def f(theta=1e-18):
    while True:
        delta = change() / (1 + 1e-20)
        if {test}:
            return 0
"""


def timeout_text(running, test):
    with running(LOOP.format(test=test), seconds=0.1) as runner:
        (reply,) = runner.call([Call([])])
    assert reply.fault.kind == "timeout"
    return reply.fault.text


@pytest.mark.parametrize(
    ("test", "shown"),
    [
        ("delta < 1e-16", "1e-16"),
        ("TOLERANCE > delta", "1e-16"),
        ("delta <= theta", "1e-18"),
        ("delta < np.finfo(float).eps", "2.2e-16"),
        ("np.allclose(delta, 0, rtol=0, atol=1e-17)", "1e-17"),
    ],
)
def test_a_tolerance_that_floats_cannot_give_is_pointed_out(running, test, shown):
    assert f"waits for a change below {shown}. Floats hold" in timeout_text(running, test)


def test_a_loop_that_is_endless_for_another_reason_gets_no_such_hint(running):
    assert "Floats" not in timeout_text(running, "delta > 1e-8")
