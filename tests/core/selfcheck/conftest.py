import os
import subprocess
import sys
import textwrap
import zipfile

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from support import ROOT


@pytest.fixture
def unpack(built, tmp_path):
    def run(name="planning"):
        folder = tmp_path / "course" / name
        zipfile.ZipFile(built(name) / f"{name}-handout.zip").extractall(folder)
        return folder

    return run


@pytest.fixture
def run_pytest():
    def run(folder, *arguments, python=sys.executable, encoding="utf-8"):
        variables = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONIOENCODING": encoding}
        done = subprocess.run(
            [python, "-m", "pytest", *arguments],
            cwd=folder,
            env={**os.environ, **variables},
            capture_output=True,
            timeout=300,
        )
        return (done.stdout + done.stderr).decode(encoding)

    return run


class Kernel:
    """A real kernel. Calling it runs cells, and gives the last one's prints and error."""

    def __init__(self, folder):
        self.folder = folder
        self.manager, self._client = start_new_kernel(cwd=str(folder))

    def __call__(self, *cells):
        for cell in cells:
            output = self._run(textwrap.dedent(cell))
        return output

    def _run(self, cell):
        parts = []

        def keep(message):
            content = message["content"]
            parts.append(content.get("text") or content.get("evalue") or "")

        self._client.execute_interactive(cell, output_hook=keep, timeout=120, stop_on_error=False)
        return "".join(parts)

    def set_up(self, name="planning"):
        cells = nbformat.read(ROOT / "assignments" / name / f"{name}.ipynb", 4).cells
        return self(next(cell.source for cell in cells if cell.cell_type == "code"))

    def close(self):
        self._client.stop_channels()
        self.manager.shutdown_kernel(now=True)


@pytest.fixture
def start_kernel():
    started = []

    def start(folder, has_otter=False):
        started.append(kernel := Kernel(folder))
        if not has_otter:
            kernel('__import__("sys").modules["otter"] = None')
        return kernel

    yield start
    for kernel in started:
        kernel.close()
