"""The otter zip. `otter run` uses its plugin; `otter grade` and Gradescope use its scripts."""

from __future__ import annotations

import json

from rlgrade.build.archive import Files, zipped
from rlgrade.build.gradescope import grader_files, scripts
from rlgrade.exercise.assignment import Assignment
from rlgrade.hosted.manifest import OTTER_PAYLOAD
from rlgrade.settings import Settings

OTTER_PIN = "otter-grader==7.0.0"

# Otter's summary table would print every field of every entry.
_CONFIG = {"plugins": ["rlgrade.hosted.otter_plugin.Plugin"], "print_summary": False}

_RUN_OTTER = '''\
"""Grades without otter's runner, which rejects folders and more than one notebook."""

import sys
from pathlib import Path

from rlgrade.hosted.gradescope import run

root = Path(sys.argv[1])
results = run(root)

# Imported last, so that otter takes no memory while student code runs.
from rlgrade.hosted.otter_results import write_pickle

write_pickle(results, root)
'''


def otter_files(assignment: Assignment, settings: Settings) -> Files:
    """The files of the otter zip, by path."""
    unpack = f'"$python" -m zipfile -e {OTTER_PAYLOAD} .'
    return {
        **scripts(settings, "run_otter.py", [OTTER_PIN], unpack),
        OTTER_PAYLOAD: zipped(grader_files(assignment, settings)),
        "otter_config.json": json.dumps(_CONFIG).encode(),
        "run_otter.py": _RUN_OTTER.encode(),
        "environment.yml": b"# Otter's Dockerfile copies this file. setup.sh uses pip instead.\n",
        # Otter needs this folder, and copies it beside the submission.
        "tests/.keep": b"",
    }
