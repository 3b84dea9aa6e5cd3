"""A notebook's `grader`: the check that `pytest` makes, on the code that the kernel has run."""

from __future__ import annotations

import difflib
import re
import sys
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from rlgrade_core.selfcheck.handout import Handout, read_about, read_check
from rlgrade_core.selfcheck.history import History
from rlgrade_core.selfcheck.open_notebook import (
    OPEN_NOTEBOOK,
    NotebookFile,
    colab_cells,
    saved_sources,
    with_own_modules,
)
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.selfcheck.written import check_written
from rlgrade_core.typed.forms import Form, advice
from rlgrade_core.upload.files import Refusal

# These are made once, so that they outlast `os.chdir` and a second run of the set-up cell.
_folder = cache(Path.cwd)
_history = cache(History)
_notebook_file = cache(lambda shell: NotebookFile(shell.user_ns if shell else {}, _folder()))


class NotebookCheck:
    """Checks a notebook's work. All else, such as `export`, goes to `otter`, if it is given."""

    def __init__(self, namespace: Mapping[str, Any], otter: Any = None) -> None:
        self._namespace = namespace
        self._otter = otter
        self._folder = _folder()
        self._history = _history_of(namespace)
        self._file: NotebookFile = _notebook_file(_shell_of(namespace))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not self._otter:
            raise AttributeError(
                f"Without otter, grader has only check and check_saved, no {name}."
            )
        return getattr(self._otter, name)

    def check(self, exercise: object = None) -> None:
        """Check one exercise as it is now in the kernel: `grader.check("td0")`."""
        print(report(self._namespace, exercise)[1])

    def check_saved(self, notebook: str | None = None) -> None:
        """Check every exercise in this notebook as it is saved, loaded as the grader will load it.

        Its file's name is needed only where the kernel cannot tell it.
        """
        try:
            print(self._report_on_saved(notebook))
        except Refusal as refusal:
            print(refusal)

    def _report_on_saved(self, notebook: str | None) -> str:
        folder, about = self._folder, read_about(self._folder)
        names = list(about.builds_on)
        if "google.colab" in sys.modules:
            sources, path = with_own_modules(colab_cells(), folder), None
        else:
            path = folder / (notebook or self._file.find(names))
            sources = saved_sources(path, folder, names)
        with closing(Handout(folder, sources)) as handout:
            for name in names:
                if name in about.written:
                    handout.verdicts[name] = check_written(name, path or folder)
                else:
                    handout.check(name)
        lines = [line for line, _ in handout.report()]
        if path:
            lines.append(f"\n{path.name} was saved {_age(path)}. Later edits were not checked.")
        file = path.name if path else f"{OPEN_NOTEBOOK}.ipynb"
        if self._history and (unsaved := self._history.unsaved(names, sources.files[file])):
            lines.append(
                f"\nWarning: {file} does not hold what you last ran for {', '.join(unsaved)}. "
                "Run the version that you mean, save the notebook, and run this cell again."
            )
        return "\n".join(lines)


def report(namespace: Mapping[str, Any], exercise: object) -> tuple[bool, str]:
    """Whether an exercise passed, and what to tell the student. Otter's test files call this."""
    try:
        name = _name_of(exercise, namespace)
        verdict, warnings = _check(name, namespace)
    except Refusal as refusal:
        return False, str(refusal)
    text = "\n\n".join(filter(None, [f"{name}: {verdict.summary}", verdict.details, *warnings]))
    # The kernel numbers runs, not cells.
    text = re.sub(rf"{OPEN_NOTEBOOK}\.ipynb(, cell \d+)?", "your notebook", text)
    return verdict.passed, text


def _name_of(exercise: object, namespace: Mapping[str, Any]) -> str:
    """The graded name that a student means by a string or a function. Raises Refusal."""
    names = list(read_about(_folder()).builds_on)
    for name in names:
        is_its_function = callable(exercise) and namespace.get(name) is exercise
        if is_its_function or (isinstance(exercise, str) and exercise == name):
            return name
    given = exercise if isinstance(exercise, str) else getattr(exercise, "__name__", "")
    near = difflib.get_close_matches(given.lower(), names, 1)
    message = (
        f'Give its name in quotes, as in grader.check("{(near or names)[0]}").\n'
        f"The exercises are {', '.join(names)}."
    )
    if given and given not in names:
        message = f'There is no exercise "{given}". {message}'
    raise Refusal(message)


def _check(name: str, namespace: Mapping[str, Any]) -> tuple[Verdict, list[str]]:
    """The verdict on what the kernel has run, and warnings. Outside IPython, on the saved files."""
    data = read_check(_folder(), name)
    if data["check"] == "written":
        return _check_written(name, namespace)
    history = _history_of(namespace)
    if history and (error := history.last_definition(name)[1]):
        remedy = advice(error, Form(*data["form"])) if data["check"] == "answer" else ""
        details = f"{error}\n{remedy or 'Put that right.'} Then run the cell again."
        return Verdict(False, "its cell failed when you last ran it", details), []
    if name not in namespace:
        return Verdict(False, "is not defined: run the cell that defines it"), []
    if namespace[name] is None:
        return Verdict(False, UNWRITTEN), []
    sources = with_own_modules(history.cells(), _folder()) if history else None
    with closing(Handout(_folder(), sources, is_live=bool(history))) as handout:
        return handout.check(name), handout.warnings


def _shell_of(namespace: Mapping[str, Any]) -> Any:
    return namespace["get_ipython"]() if "get_ipython" in namespace else None


def _history_of(namespace: Mapping[str, Any]) -> History | None:
    shell = _shell_of(namespace)
    return _history(shell) if shell else None


def _check_written(name: str, namespace: Mapping[str, Any]) -> tuple[Verdict, list[str]]:
    """Check a written answer in the open notebook's file or, if that is not known, in any."""
    place = _folder()
    if shell := _shell_of(namespace):
        with suppress(Refusal):
            place = _notebook_file(shell).find([name])
    verdict = check_written(name, place)
    return verdict, [] if verdict.passed else ["This looks at the saved notebook: save it first."]


def _age(path: Path) -> str:
    seconds = max(time.time() - path.stat().st_mtime, 0)
    return f"{seconds:.0f} s ago" if seconds < 120 else f"{seconds / 60:.0f} minutes ago"
