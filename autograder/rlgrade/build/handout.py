"""What students are given. It is made from a list of what may go in, never by leaving out."""

from __future__ import annotations

import marshal
from functools import cache
from pathlib import Path

from rlgrade.build.archive import Files, package_sources
from rlgrade.build.master import Master, rules_for_students
from rlgrade.cache import cached, key_of, load
from rlgrade.catalog import COURSE
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.base import BaseExercise
from rlgrade.exercise.sections import given_imports, given_modules, imported_from
from rlgrade.faults import SetupError
from rlgrade.files import as_json
from rlgrade.fingerprint import own_folders
from rlgrade.sandbox.policy import package_folder
from rlgrade.settings import Settings
from rlgrade_core import ADAPTERS
from rlgrade_core.account.bugs import SAME_AS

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

1. Install Python 3.10 or later, then `python -m pip install {packages}` (and, for the
   notebook, `matplotlib jupyterlab`).
2. Fill in **either** `{name}.py` **or** `{name}.ipynb`. Each holds all that is graded.
   On Colab, open the notebook and run its set-up cell.
3. Run `pytest` in this folder. It checks the file that you worked in, and tells you what to mend.
4. Hand in that file, with any Python files of your own that it imports.

Leave the other files as they are: the grader has its own copies.
"""

# A course's own file gains no instructions, so they are all here.
_OWN_README = """\
# {name}

1. Install Python 3.10 or later, then `python -m pip install {packages}`, and the packages that
   `{file}` imports.
2. Fill in `{file}`. Keep the names and the parameters of its functions.
3. Run `pytest` in this folder. It checks your work, and tells you what to mend.
4. Hand in that file, with any Python files of your own that it imports.

Leave the other files as they are: the grader has its own copies.

| graded | points |
|---|---|
{points}

{rules}
- Do not seed a random generator inside a graded function: each call must draw new numbers.
"""


def handout_files(assignment: Assignment, settings: Settings) -> Files:
    """The whole hand-out."""
    texts = text_files(assignment, settings)
    return texts | check_files(assignment, settings) | kit_files(assignment)


def text_files(assignment: Assignment, settings: Settings) -> Files:
    """The skeleton, the notebook, their modules and figures, and what starts their checks."""
    name, names = assignment.name, assignment.names
    master = Master(assignment, settings)
    to_fill_in = master.files_to_fill_in()
    texts = {
        f"test_{name}.py": _TEST.format(
            first=names[0], listed="".join(f'    "{each}",\n' for each in names)
        ),
        "conftest.py": _CONFTEST,
        "pytest.ini": _PYTEST_INI.format(name=name),
        "README.md": _readme(assignment, settings, min(to_fill_in)),
        **{f"tests/{each}.py": _OTTER_TEST.format(function=each) for each in names},
    }
    for source in filter(None, assignment.adapters.values()):
        if texts.setdefault(ADAPTERS, source) != source:
            raise SetupError(f"A hand-out can have only one {ADAPTERS}, and its folders have two.")
    if clash := to_fill_in.keys() & texts.keys():
        raise SetupError(f"The master is called {min(clash)}, but the hand-out needs that name.")
    texts = to_fill_in | texts
    given = given_modules(assignment.sections)
    if clash := given.keys() & texts.keys():
        raise SetupError(f"A master imports {min(clash)}, but the hand-out needs that name.")
    return {path: text.encode() for path, text in (texts | given).items()} | master.figures()


def _readme(assignment: Assignment, settings: Settings, file: str) -> str:
    packages = " ".join(["numpy", "pytest", *settings.packages.values()])
    if not assignment.own_master:
        return _README.format(name=assignment.name, packages=packages)
    rows = [
        f"| `{name}` | {points:g}{' (bonus)' if name in settings.bonus else ''} |"
        for name, points in assignment.points(settings).items()
    ]
    return _OWN_README.format(
        name=assignment.name,
        packages=packages,
        file=file,
        points="\n".join(rows),
        rules=rules_for_students(assignment, settings),
    )


def check_files(assignment: Assignment, settings: Settings) -> Files:
    """The `checks` folder: the public cases, and what each mistake gives on them."""
    about = {
        "name": assignment.name,
        "builds_on": assignment.prerequisites,
        "packages": list(settings.packages),
        # The self-check counts wall time, on a machine that may be slow.
        "time_limit": 1.5 * settings.time_limit,
        "memory_mb": settings.memory_mb,
        "written": assignment.marked_by_hand,
        "adapters": assignment.adapters,
        "given_imports": given_imports(assignment.sections),
    }
    files = {"checks/assignment.json": as_json(about)}
    for each in assignment.exercises:
        own = exercise_checks(assignment, each)
        files.update({f"checks/{path}": data for path, data in own.items()})
    return files


def exercise_checks(assignment: Assignment, exercise: BaseExercise) -> Files:
    """One exercise's files in the `checks` folder, from the cache if they are there."""

    def make() -> bytes:
        return marshal.dumps(exercise.check_files(assignment.mistakes_of(exercise)))

    files: Files = marshal.loads(cached("checks", _checks_key(assignment, exercise), make))
    return files


def has_cached_checks(assignment: Assignment, exercise: BaseExercise) -> bool:
    return load("checks", _checks_key(assignment, exercise)) is not None


def _checks_key(assignment: Assignment, exercise: BaseExercise) -> str:
    """The key of an exercise's files in the `checks` folder.

    They depend on the exercise and its mistakes, and not on the seed or the points. One kind of
    mistake is to give another exercise's results, so they depend on such exercises too. If all of
    these are from the bank, an edit of the TA's folders changes nothing.
    """
    ids = [each.id for each in assignment.mistakes_of(exercise)]
    involved = {exercise.name, *(name for name in assignment.names if SAME_AS + name in ids)}
    bank = (each for each in assignment.sections if COURSE in each.path.parents)
    is_from_bank = involved <= {name for section in bank for name in section.exercises}
    return key_of([] if is_from_bank else own_folders(assignment), exercise.name, ids)


def kit_files(assignment: Assignment) -> Files:
    """The core and the kit, as a hand-out has them.

    It gets only the studies that its text imports, since another may give away an exercise.
    """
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
    """The paths of the kit's modules that some code imports, directly or not."""
    root = Path(package_folder("rlgrade_kit") or "").parent
    # Once installed, the kit lies beside numpy, whose modules would take seconds to read.
    return list(imported_from(root, text, Path("master.py"), within="rlgrade_kit"))
