"""The self-check of a written answer: whether it is there, and whether all of it will be seen."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.open_notebook import colab_notebook
from rlgrade_core.selfcheck.verdict import UNWRITTEN, Verdict
from rlgrade_core.written.answer import answer_in, read_answer


class WrittenCheck:
    """One written answer in the hand-out whose `checks` are in `folder`."""

    def __init__(self, name: str, data: dict[str, Any], folder: Path) -> None:
        self._name, self._folder = name, folder.parent

    def run(self, runner: Runner) -> Verdict:
        return check_written(self._name, self._folder)


def check_written(name: str, folder: Path) -> Verdict:
    """A kernel never sees a text cell, so this reads what is saved."""
    if "google.colab" in sys.modules:
        answer = answer_in([("this notebook", json.dumps(colab_notebook()).encode())], name)
    else:
        answer = read_answer(folder, name, open_zips=False)
    if answer.problems:
        # The reader of a notebook tells these lines from the student's output by the empty ones.
        return Verdict(False, "will not be seen whole", "\n\n".join(answer.problems))
    if not answer:
        return Verdict(False, UNWRITTEN)
    return Verdict(True, f"found {answer.summary}; hand that in, and course staff will mark it")
