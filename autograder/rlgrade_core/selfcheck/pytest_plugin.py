"""Makes plain `pytest` check a hand-out and print a short report. Its conftest.py names this."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from rlgrade_core import OWN_PACKAGES

if TYPE_CHECKING:
    from rlgrade_core.selfcheck.handout import Handout
    from rlgrade_core.selfcheck.verdict import Verdict

_checked: list[Handout] = []


@pytest.fixture(scope="module")
def folder(request: pytest.FixtureRequest) -> Iterator[Path]:
    """The hand-out's folder, whose own kit and core are imported from now on.

    Kits differ, and when started above several hand-outs, pytest has loaded the first one's.
    """
    folder = Path(request.module.__file__).parent
    with pytest.MonkeyPatch.context() as patch:
        if (folder / "rlgrade_kit").is_dir():
            patch.syspath_prepend(folder)
            for name in [name for name in sys.modules if name.split(".")[0] in OWN_PACKAGES]:
                del sys.modules[name]
        yield folder


@pytest.fixture(scope="module")
def handout(folder: Path) -> Iterator[Handout]:
    """The check of the work in that folder. It is imported here, so that it is the folder's own."""
    from rlgrade_core.selfcheck.handout import Handout
    from rlgrade_core.upload.files import Refusal

    try:
        _checked.append(opened := Handout(folder))
    except Refusal as refusal:
        pytest.exit(_printable(str(refusal)), returncode=pytest.ExitCode.TESTS_FAILED)
    yield opened
    opened.close()


@pytest.fixture
def verdict(request: pytest.FixtureRequest, handout: Handout) -> Verdict:
    """One exercise's verdict. As a fixture, a fault in the check itself is listed as an error."""
    return handout.check(request.param)


def pytest_collection_finish(session: pytest.Session) -> None:
    """Hide tracebacks, which would bury the report, even where pytest.ini is not read."""
    if all("verdict" in getattr(item, "fixturenames", ()) for item in session.items):
        terminal: Any = session.config.pluginmanager.get_plugin("terminalreporter")
        session.config.option.tbstyle, terminal.reportchars = "no", "E"


def pytest_terminal_summary(terminalreporter: Any) -> None:
    while _checked:
        for line, style in [*_checked.pop(0).report(), ("", "")]:
            terminalreporter.write_line(_printable(line), **({style: True} if style else {}))


def _printable(text: str) -> str:
    """Escape the letters that the output cannot take, or pytest would escape line ends too."""
    encoding = (sys.__stdout__ or sys.stdout).encoding
    return text.replace("−", "-").encode(encoding, "backslashreplace").decode(encoding)
