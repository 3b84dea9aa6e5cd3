"""The Gradescope zip: two scripts, pinned requirements, the kit, and the private grader."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from rlgrade.build.archive import Files, package_sources
from rlgrade.build.handout import kit_files
from rlgrade.catalog import COURSE
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.hosted.manifest import KIT, MANIFEST, OWN, PRIVATE, Manifest
from rlgrade.hosted.preflight import check_memory_for_imports
from rlgrade.judge.results import fault_results
from rlgrade.settings import Settings

# All that grading imports. Each has wheels for Python 3.10 to 3.13.
PINS = (
    "annotated-types==0.8.0",
    "numpy==2.2.6",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "scipy==1.15.3",
    "tomli==2.5.0",
    "tqdm==4.70.2",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
# For Linux, PyPI has only PyTorch's build for CUDA, which takes several gigabytes.
_TORCH_FOR_CPU = "--extra-index-url https://download.pytorch.org/whl/cpu"
_UNFINISHED = f"{PRIVATE}/unfinished.json"

_SET_UP = """\
#!/usr/bin/env bash
set -euo pipefail
# Student code runs as another user, who has to be able to read numpy and the kit.
umask 022
cd "$(dirname "$0")"

if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-venv
fi
python3 -m venv ../venv
python="$(cd .. && pwd)/venv/bin/python"
"$python" -m pip install --no-cache-dir -r requirements.txt
{unpack}
# Every submission gets a new container, which would otherwise compile all of this again.
"$python" -m compileall -q {kit} {private}/rlgrade*
chmod -R a+rX {kit}
chmod go-rwx {private}
# This also makes the cases and their answers, and keeps them in the private folder.
export PYTHONPATH="$PWD/{private}:$PWD/{kit}" RLGRADE_CACHE_HOME="$PWD/{private}"
"$python" -m rlgrade.hosted.preflight "$PWD"
"""

_RUN = """\
#!/usr/bin/env bash
root="$(cd "$(dirname "$0")" && pwd)"
cd "$root/source" || exit 1

# These results stand if the grader cannot start, or is killed.
mkdir -p ../results
cp {unfinished} ../results/.unfinished && mv ../results/.unfinished ../results/results.json

# Student code runs as another user. Close everything to it but the packages and the kit.
find .. . -mindepth 1 -maxdepth 1 ! -type l ! -name source ! -name venv ! -name {kit} \\
    -exec chmod go-rwx {{}} +

export PYTHONPATH="$PWD/{private}:$PWD/{kit}" RLGRADE_CACHE_HOME="$PWD/{private}"
export PYTHONUTF8=1 OPENBLAS_NUM_THREADS=1
"$root/venv/bin/python" {entry} "$root" || echo "The grader ended with status $?."
"""


def gradescope_files(assignment: Assignment, settings: Settings) -> Files:
    check_memory_for_imports(settings)
    return scripts(settings, "-m rlgrade.sandbox.start rlgrade.hosted.gradescope") | grader_files(
        assignment, settings
    )


def scripts(settings: Settings, entry: str, pins: Sequence[str] = (), unpack: str = "") -> Files:
    """The zip's two scripts and its requirements.

    `entry` is Python's arguments at run time, and `unpack` a further command of the set-up.
    """
    requirements = _requirements([*PINS, *pins, *settings.packages.values()])
    texts = {
        "setup.sh": _SET_UP.format(kit=KIT, private=PRIVATE, unpack=unpack),
        "run_autograder": _RUN.format(
            kit=KIT, private=PRIVATE, unfinished=_UNFINISHED, entry=entry
        ),
        "requirements.txt": "".join(f"{each}\n" for each in requirements),
    }
    return {path: text.encode() for path, text in texts.items()}


def _requirements(pins: Sequence[str]) -> list[str]:
    """The lines of requirements.txt. A later pin of a package replaces an earlier one."""
    by_name = {each.partition("==")[0].lower(): each for each in pins}
    if "torch" not in by_name:
        return list(by_name.values())
    if "+" not in by_name["torch"]:
        by_name["torch"] += "+cpu"
    return [_TORCH_FOR_CPU, *by_name.values()]


def grader_files(assignment: Assignment, settings: Settings) -> Files:
    if assignment.folder and not Path(assignment.folder, "assignment.py").is_file():
        raise SetupError(
            f"{assignment.name}'s folder must hold its assignment.py; {assignment.folder} does not."
        )
    own: Files = {}
    for path in assignment.own_paths:
        is_file = path.is_file()
        own |= {path.name: path.read_bytes()} if is_file else _under(path.name, _course_files(path))
    named_by = f"{OWN}/{assignment.own_paths[0].name}" if own else None
    manifest = Manifest(name=assignment.name, folder=named_by, settings=settings)
    unfinished = fault_results(
        "The grader did not start, or was killed (for instance for want of memory). "
        "See the autograder's output."
    )
    return {
        **_under(KIT, _kit(assignment)),
        **_under(PRIVATE, package_sources("rlgrade") | package_sources("rlgrade_reference")),
        **_under(f"{PRIVATE}/{COURSE.name}", _course_files(COURSE)),
        **_under(OWN, own),
        MANIFEST: manifest.as_json(),
        _UNFINISHED: unfinished.as_json(),
    }


def _kit(assignment: Assignment) -> Files:
    """The kit and the core. Student code can read them, so other hand-outs' studies stay out."""
    whole = package_sources("rlgrade_kit").items()
    return {path: code for path, code in whole if "/studies/" not in path} | kit_files(assignment)


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def _course_files(folder: Path) -> Files:
    """Code and data, without samples, earlier builds, hidden files or a virtual environment."""
    files = {}
    for top, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if name not in ("samples", "__pycache__")
            and not name.startswith(".")
            and not Path(top, name, "pyvenv.cfg").exists()
        ]
        for path in (Path(top, name) for name in names):
            if not path.name.startswith(".") and not path.name.endswith((".zip", "-solution.py")):
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files
