"""What students are given. It is made from a list of what may go in, never by leaving out."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path

from rlgrade.build.archive import Files, package_sources
from rlgrade.build.master import Master
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.sections import given_modules, imported_from
from rlgrade.faults import SetupError
from rlgrade.files import as_json
from rlgrade.sandbox.policy import package_folder
from rlgrade.settings import Settings

_PYTEST_INI = """\
[pytest]
testpaths = test_{name}.py
addopts = -q --tb=no -rE -p no:cacheprovider
"""

# Unlike `pytest_plugins`, this works from a folder above too.
_CONFTEST = """\
def pytest_configure(config):
    config.pluginmanager.import_plugin("rlgrade_core.selfcheck.pytest_plugin")
"""

_TEST = '''\
"""The self-check. Run `pytest` in this folder, or `pytest -k {first}` for one exercise."""

import pytest

EXERCISES = [
{listed}]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
'''

_OTTER_TEST = """\
from otter.test_files import test_case

from rlgrade_core.selfcheck.live import report

OK_FORMAT = False
name = "{function}"


@test_case()
def self_check(env):
    passed, text = report(env, "{function}")
    print(text)  # otter would put it into HTML unescaped
    assert passed, "see the message above"
"""

_README = """\
# {name}

1. Install Python 3.10 or later, then `python -m pip install numpy pytest` (and, for the
   notebook, `matplotlib jupyterlab`).
2. Fill in **either** `{name}.py` **or** `{name}.ipynb`. Each holds all that is graded.
   On Colab, open the notebook and run its set-up cell.
3. Run `pytest` in this folder. It checks the file that you worked in, and tells you what to mend.
4. Hand in that file, with any Python files of your own that it imports.

Leave the other files as they are: the grader has its own copies.
"""


def own_files(
    assignment: Assignment, settings: Settings, advance: Callable[[], None] = lambda: None
) -> Files:
    """All but the kit. `advance` is called once for each graded name."""
    return text_files(assignment, settings) | check_files(assignment, settings, advance)


def text_files(assignment: Assignment, settings: Settings) -> Files:
    """The skeleton, the notebook, their modules and figures, and what starts their checks."""
    name, names = assignment.name, assignment.names
    master = Master(assignment, settings)
    texts = {
        f"{name}.py": master.script(),
        f"{name}.ipynb": master.notebook(),
        f"test_{name}.py": _TEST.format(
            first=names[0], listed="".join(f'    "{each}",\n' for each in names)
        ),
        "conftest.py": _CONFTEST,
        "pytest.ini": _PYTEST_INI.format(name=name),
        "README.md": _README.format(name=name),
        **{f"tests/{each}.py": _OTTER_TEST.format(function=each) for each in names},
    }
    given = given_modules(assignment.sections)
    if clash := given.keys() & texts.keys():
        raise SetupError(f"A master imports {min(clash)}, but the hand-out needs that name.")
    return {path: text.encode() for path, text in (texts | given).items()} | master.figures()


def check_files(
    assignment: Assignment, settings: Settings, advance: Callable[[], None] = lambda: None
) -> Files:
    """The `checks` folder: the public cases, and what each mistake gives on them."""
    about = {
        "name": assignment.name,
        "builds_on": assignment.prerequisites,
        "packages": list(settings.packages),
        # The self-check counts wall time, on a machine that may be slow.
        "time_limit": 1.5 * settings.time_limit,
        "memory_mb": settings.memory_mb,
        "written": assignment.marked_by_hand,
    }
    files = {"checks/assignment.json": as_json(about)}
    for each in assignment.exercises:
        own = each.check_files(assignment.mistakes_of(each))
        files.update({f"checks/{path}": data for path, data in own.items()})
        advance()
    return files


def kit_files(assignment: Assignment) -> Files:
    """Of the studies, only the modules that it imports: another may give away an exercise."""
    texts = [each.text for each in assignment.sections if each.is_for_students]
    texts += given_modules(assignment.sections).values()
    used = {path for text in texts if "studies" in text for path in _kit_imported_by(text)}
    kept_back = ["rlgrade_kit/studies/"]
    if not any(each.is_in_kit for each in assignment.exercises):
        # It would show each student their hand traces before those are set.
        kept_back.append("rlgrade_kit/worksheet/")
    return package_sources("rlgrade_core") | {
        path: code
        for path, code in package_sources("rlgrade_kit").items()
        if path in used or not path.startswith(tuple(kept_back))
    }


@cache
def _kit_imported_by(text: str) -> list[str]:
    root = Path(package_folder("rlgrade_kit") or "").parent
    return list(imported_from(root, text, Path("master.py")))
