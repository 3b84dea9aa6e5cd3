"""What the zips install for the `packages` setting, and packages that need much memory."""

import sys

import pytest

from rlgrade.build.gradescope import gradescope_files, scripts
from rlgrade.catalog import load_assignment
from rlgrade.faults import GraderFault, SetupError
from rlgrade.sandbox.policy import WorkerPolicy
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from support import SUMS


def requirements(**packages):
    return scripts(Settings(packages=packages), "")["requirements.txt"].decode().splitlines()


@pytest.mark.parametrize("pin", ["torch==2.13.0", "torch==2.13.0+cpu"])
def test_the_zip_asks_for_torchs_cpu_build(pin):
    index, *pins = requirements(torch=pin)
    assert index == "--extra-index-url https://download.pytorch.org/whl/cpu"
    assert pins == [*requirements(), "torch==2.13.0+cpu"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Gives a function that installs a module, for this process and for new workers."""
    folder = tmp_path / "packages"
    folder.mkdir()
    monkeypatch.setattr(sys, "path", [sys.path[0], str(folder), *sys.path[1:]])
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return lambda name, code: (folder / f"{name}.py").write_text(code)


@pytest.mark.slow
def test_a_package_that_the_memory_limit_stops_fails_the_build(install, grade):
    install("roomy", "import mmap\nRESERVED = mmap.mmap(-1, 500_000_000)")
    packages, assignment = {"roomy": "roomy==1"}, load_assignment(str(SUMS))
    with pytest.raises(SetupError, match=r"roomy within the memory limit of 400 MB.*memory_mb"):
        gradescope_files(assignment, Settings(packages=packages))
    assert "setup.sh" in gradescope_files(assignment, Settings(packages=packages, memory_mb=600))

    name = assignment.names[0]
    code = f"def {name}(*arguments):\n    import roomy\n    return 1"
    graded = grade(code, assignment=SUMS, settings='packages.roomy = "roomy==1"')
    assert "The memory limit is 400 MB (the course's setting memory_mb)." in graded.text(name)


@pytest.mark.slow
def test_a_broken_package_is_the_graders_fault(install, monkeypatch):
    install("torch", "raise ImportError('half installed')")
    with Sandbox() as own:
        monkeypatch.delitem(sys.modules, "torch", raising=False)
        with pytest.raises(GraderFault, match="half installed"):
            own.start(WorkerPolicy(["torch"], 400))
