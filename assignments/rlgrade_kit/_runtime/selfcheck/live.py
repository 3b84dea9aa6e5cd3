"""A notebook's `grader`: the check that `pytest` makes, on the code that the kernel has run."""

from __future__ import annotations

import difflib
import re
import sys
from collections.abc import Mapping
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from rlgrade_kit._runtime.loading.upload import Refusal
from rlgrade_kit._runtime.selfcheck.handout import OPEN_NOTEBOOK, Handout, read_about
from rlgrade_kit._runtime.selfcheck.history import History
from rlgrade_kit._runtime.selfcheck.open_notebook import colab_cells, with_own_modules
from rlgrade_kit._runtime.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_kit._runtime.selfcheck.written import check_written

# Both are made once, so that they outlast `os.chdir` and a second run of the set-up cell.
_folder = cache(Path.cwd)
_history = cache(History)


class Grader:
    """Checks a notebook's work. All else, such as `export`, goes to `otter`, if it is given."""

    def __init__(self, namespace: Mapping[str, Any], otter: Any = None) -> None:
        self._namespace = namespace
        self._otter = otter
        self._folder = _folder()
        self._history = _history_of(namespace)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not self._otter:
            raise AttributeError(
                f"Without otter, grader has only check and check_saved, no {name}."
            )
        return getattr(self._otter, name)

    def check(self, exercise: object = None) -> None:
        """Check one exercise as it is now in the kernel: `grader.check("td0")`."""
        print(report(self._namespace, exercise)[1])

    def check_saved(self) -> None:
        """Check every exercise in the saved notebook, loaded as the grader will load it."""
        is_on_colab = "google.colab" in sys.modules
        try:
            names = list(read_about(self._folder).builds_on)
            sources = with_own_modules(colab_cells(), self._folder) if is_on_colab else None
            with closing(Handout(self._folder, sources)) as handout:
                for name in names:
                    handout.check(name)
        except Refusal as refusal:
            print(refusal)
            return
        print("\n".join(line for line, _ in handout.report()))
        saved = [cell.text for path in handout.paths for cell in handout.sources.files[path]]
        last_run = {name: self._history.last_definition(name)[0] for name in names if self._history}
        if unsaved := [n for n, text in last_run.items() if not _is_among(text, saved)]:
            print(
                f"\nWarning: {handout.paths[0]} does not hold what you last ran for "
                f"{', '.join(unsaved)}. Save the notebook, and run this cell again."
            )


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
    names = list(read_about(_folder()).builds_on)
    for name in names:
        is_its_function = callable(exercise) and namespace.get(name) is exercise
        if is_its_function or (isinstance(exercise, str) and exercise == name):
            return name
    given = exercise if isinstance(exercise, str) else getattr(exercise, "__name__", "")
    near = difflib.get_close_matches(given.lower(), names, 1)
    raise Refusal(
        (f'There is no exercise "{given}". ' if given and given not in names else "")
        + f'Give its name in quotes, as in grader.check("{(near or names)[0]}").\n'
        + f"The exercises are {', '.join(names)}."
    )


def _check(name: str, namespace: Mapping[str, Any]) -> tuple[Verdict, list[str]]:
    """Outside IPython there is no history, and the saved files are checked."""
    if name in read_about(_folder()).written:
        verdict = check_written(name, _folder())
        return verdict, ["This looks at the saved notebook: save it first."] * (not verdict.passed)
    history = _history_of(namespace)
    if history and (error := history.last_definition(name)[1]):
        advice = f"{error}\nPut that right, and run the cell again."
        return Verdict(False, "its cell failed when you last ran it", advice), []
    if name not in namespace:
        return Verdict(False, "is not defined: run the cell that defines it"), []
    if namespace[name] is None:
        return Verdict(False, UNWRITTEN), []
    sources = with_own_modules(history.cells(), _folder()) if history else None
    with closing(Handout(_folder(), sources, is_live=bool(history))) as handout:
        # The other notes are about a file as a whole, such as what in it was skipped.
        return handout.check(name), [
            note for note in handout.notes if note.startswith(("Warning", "Skipped, because it"))
        ]


def _history_of(namespace: Mapping[str, Any]) -> History | None:
    return _history(namespace["get_ipython"]()) if "get_ipython" in namespace else None


def _is_among(text: str, cells: list[str]) -> bool:
    return any(text.strip() in cell for cell in cells)
