"""The plugin by which `otter run` grades with rlgrade. Otter's kernel runs an empty notebook."""

from __future__ import annotations

import os
import zipfile
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from otter.plugins import AbstractOtterPlugin
from otter.run import AutograderConfig
from otter.test_files import GradingResults

from rlgrade.hosted.gradescope import run
from rlgrade.hosted.manifest import OTTER_PAYLOAD
from rlgrade.hosted.otter_results import as_otter


class Plugin(AbstractOtterPlugin):  # type: ignore[misc]
    def before_grading(self, config: AutograderConfig) -> None:
        submitted = Path(self.submission_path)
        root = submitted.parents[1]
        with zipfile.ZipFile(root / "source" / OTTER_PAYLOAD) as payload:
            payload.extractall(root / "source")
        otters_own = submitted.with_name("__init__.py")
        if not otters_own.stat().st_size:
            otters_own.unlink()
        self._results = run(root)
        # Otter goes on to unpickle a log from its working folder, and to start an unconfined
        # kernel that imports from it. Give it a folder with nothing of the student's.
        empty = root / "kernel"
        empty.mkdir()
        notebooks: Any = nbformat.v4
        (empty / submitted.name).write_text(notebooks.writes(notebooks.new_notebook()))
        os.chdir(empty)

    def before_execution(self, submission: Any) -> Any:
        submission.cells = []
        return submission

    def after_grading(self, results: GradingResults) -> None:
        vars(results).update(vars(as_otter(self._results)))
        # Otter's own conversion would hide every score, and with it the feedback.
        results.to_gradescope_dict = partial(_unchanged, asdict(self._results))


def _unchanged(results: dict[str, Any], config: AutograderConfig) -> dict[str, Any]:
    return results
