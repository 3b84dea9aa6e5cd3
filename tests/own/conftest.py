import itertools
import re
import subprocess
import sys
import textwrap

import pytest

_HEAD = """\
from pathlib import Path
import numpy as np
from rlgrade.authoring import *
"""


@pytest.fixture
def homework(tmp_path):
    """Gives a new folder with these exercises, adapters and master."""
    numbers = itertools.count()

    def make(exercises, adapters="", master="", above=""):
        (folder := tmp_path / f"folder{next(numbers)}").mkdir()
        last = f'ASSIGNMENT = Assignment("hw", Path(__file__).parent, [{exercises}])'
        files = {"assignment": f"{_HEAD}{textwrap.dedent(above)}\n{last}"}
        for name, text in (files | {"adapters": adapters, "master": master}).items():
            if text:
                (folder / f"{name}.py").write_text(textwrap.dedent(text), "utf-8")
        return folder

    return make


@pytest.fixture
def run_pasted():
    """Gives what the feedback's code under "To try it" prints, below the student's own."""

    def run(code, feedback, folder):
        trial = textwrap.dedent(re.search(r"To try it:\n((?: {4}.*\n)+)", feedback)[1])
        command = [sys.executable, "-B", "-c", f"{code}\n{trial}"]
        return subprocess.check_output(command, text=True, cwd=folder)

    return run
