"""Makes plain `pytest` check a hand-out and print a short report. Its conftest.py names this."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Any

import pytest

from rlgrade_kit.checking.handout import Handout
from rlgrade_kit.checking.selfcheck import UNWRITTEN, Verdict
from rlgrade_kit.loading.upload import Refusal

_HANDOUT = pytest.StashKey[Handout]()


@pytest.fixture(scope="session")
def handout(pytestconfig: pytest.Config) -> Iterator[Handout]:
    try:
        pytestconfig.stash[_HANDOUT] = opened = Handout(pytestconfig.rootpath)
    except Refusal as refusal:
        pytest.exit(str(refusal), returncode=pytest.ExitCode.TESTS_FAILED)
    yield opened
    opened.close()


@pytest.fixture
def verdict(request: pytest.FixtureRequest, handout: Handout) -> Verdict:
    """A fixture, so that a fault in the check itself is listed as an error."""
    return handout.check(request.param)


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    checked = config.stash.get(_HANDOUT, None)
    if checked is None:
        return

    say = terminalreporter.write_line
    say(f"Checked {checked.path}", bold=True)
    for note in checked.notes:
        say(note, yellow=True)
    say("")
    for function, verdict in checked.verdicts.items():
        mark = "ok  " if verdict.passed else "todo" if verdict.summary == UNWRITTEN else "FAIL"
        say(f"{mark} {function}: {verdict.summary}", green=verdict.passed, red=mark == "FAIL")
        if verdict.details:
            say(f"\n{textwrap.indent(verdict.details, '     ')}\n")
    say("")
